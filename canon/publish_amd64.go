//go:build !race && !purego

package canon

import "unsafe"

// publish is a store that other goroutines see after all earlier ones. Every
// store on x86 is, and an atomic one would also wait for them to finish.
func publish(word *uint32, value uint32) { *word = value }

// publishByte is publish for byte i of some words, which is zero until now.
func publishByte(words *[3]uint32, i uint32, value uint8) {
	(*[12]uint8)(unsafe.Pointer(words))[i] = value
}
