//go:build !amd64 || race || purego

package shelf

import "sync/atomic"

// publish is a store that other goroutines see after all earlier ones.
func publish(word *uint32, value uint32) { atomic.StoreUint32(word, value) }
