//go:build !purego

package cpu

import "golang.org/x/sys/cpu"

// Best returns the highest level that this CPU and build can run.
func Best() Level {
	switch x := &cpu.X86; {
	case !x.HasAVX2 || !x.HasBMI1 || !x.HasBMI2 || !x.HasPOPCNT:
		return Generic
	case !x.HasAVX512F || !x.HasAVX512BW || !x.HasAVX512DQ || !x.HasAVX512VL:
		return AVX2
	default:
		return AVX512
	}
}
