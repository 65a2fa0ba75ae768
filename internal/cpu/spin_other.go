//go:build !amd64 || purego

package cpu

// Relax marks a turn of a waiting loop. Only x86 is told, since Arm cores seldom run two threads.
func Relax() {}
