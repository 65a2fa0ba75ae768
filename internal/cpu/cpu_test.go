package cpu

import "testing"

func TestAForcedKernelMustExistAndSuitTheCPU(t *testing.T) {
	for _, c := range []struct {
		name       string
		best, want Level
		refused    bool
	}{
		{"", AVX2, AVX2, false},
		{"generic", AVX512, Generic, false},
		{"avx2", AVX2, AVX2, false},
		{"avx512", AVX2, Generic, true},
		{"neon", AVX512, Generic, true},
	} {
		if got, err := choose(c.name, c.best); got != c.want || (err != nil) != c.refused {
			t.Errorf("choose(%q, %v) = %v, %v; want %v, refused %v", c.name, c.best, got, err, c.want, c.refused)
		}
	}
}
