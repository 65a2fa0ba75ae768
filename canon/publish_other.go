//go:build !amd64 || race || purego

package canon

import "sync/atomic"

// publish is a store that other goroutines see after all earlier ones.
func publish(word *uint32, value uint32) { atomic.StoreUint32(word, value) }

// publishByte is publish for byte i of some words, which is zero until now.
func publishByte(words *[3]uint32, i uint32, value uint8) {
	atomic.OrUint32(&words[i/4], uint32(value)<<(i%4*8))
}
