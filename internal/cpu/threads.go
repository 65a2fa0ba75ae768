package cpu

import "runtime"

// Threads returns how many threads to use when so many are wanted: no more than
// the usable cores, since waiting threads spin, and all of those for zero.
func Threads(wanted int) int {
	if cores := min(runtime.GOMAXPROCS(0), runtime.NumCPU()); wanted <= 0 || wanted > cores {
		return cores
	}
	return wanted
}
