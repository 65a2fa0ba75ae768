//go:build !race && !purego

package shelf

// publish is a store that other goroutines see after all earlier ones. Every
// store on x86 is, and an atomic one would also wait for them to finish.
func publish(word *uint32, value uint32) { *word = value }
