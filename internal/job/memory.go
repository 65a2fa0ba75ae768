package job

import (
	"runtime/debug"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// LeastCeiling is the smallest ceiling on memory that the process can keep to.
const LeastCeiling = 24 << 20

// What the process needs beside its universes.
const (
	programBytes = 8 << 20 // code and data, which Go's memory limit does not count
	heapBytes    = 8 << 20 // Go's runtime, stacks and buffers
	heapFraction = 16      // and this fraction of the rest, for counting and saving
)

// DefaultCeiling returns a safe share of the memory: half of the machine's,
// or four fifths of what a control group allows if that is less.
func DefaultCeiling() int64 {
	ceiling := uint64(2 << 30) // if the machine will not say
	if machine, err := memlimit.FromSystem(); err == nil {
		ceiling = machine / 2
	}
	if group, err := memlimit.FromCgroup(); err == nil {
		ceiling = min(ceiling, group/5*4)
	}
	return max(int64(ceiling), LeastCeiling)
}

// Confine divides a ceiling on the whole process. It limits Go's heap to one
// part, and returns the part that all universes together may use.
func Confine(ceiling int64) int64 {
	rest := ceiling - programBytes - heapBytes
	debug.SetMemoryLimit(heapBytes + rest/heapFraction)
	return rest - rest/heapFraction
}
