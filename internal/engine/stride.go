package engine

import (
	"math/big"
	"math/bits"

	"github.com/hashlife/hashlife/memo"
)

// A stride is the length of a step: count × 2^power generations, where count is odd.
// The zero stride is the full step of whatever square takes it, a quarter of its side.
type stride struct {
	count, power uint32
	fromOdd      bool // it is one generation, from an odd one, and the rule cares
}

var full stride

// strideAt returns as many bits of n as a stride holds, from a set one upwards.
func strideAt(n *big.Int, bit int) stride {
	s := stride{power: uint32(bit)}
	for i := range strideBits {
		s.count |= uint32(n.Bit(bit+i)) << i
	}
	return s
}

const strideBits = 32

func (s stride) length() *big.Int { return new(big.Int).Lsh(big.NewInt(int64(s.count)), uint(s.power)) }

// span is the least n for which the stride is at most 2^n.
func (s stride) span() int { return int(s.power) + bits.Len32(s.count-1) }

// halves divides a stride between the two rounds of smaller squares that make a
// RESULT. The second takes their full step if the stride is that long, and the first
// takes the rest. If there is no rest, both is false and first means nothing.
// The stride is full, or shorter than that for the level.
func (s stride) halves(level int) (first, second stride, both bool) {
	switch top := bits.Len32(s.count) - 1; {
	case s == full:
		return full, full, true
	case int(s.power)+top < level-3:
		return first, s, false
	default:
		s.count -= 1 << top
		return s, full, s.count != 0
	}
}

// firstShare is the part of the step's length that falls to the first round.
func (s stride) firstShare(level int) float64 {
	switch first, _, both := s.halves(level); {
	case s == full:
		return 0.5
	case both:
		return float64(first.count) / float64(s.count)
	}
	return 0
}

// step is the stride's name in the memo.
func (s stride) step() memo.Step {
	step := memo.Step(s.count) | memo.Step(s.power)<<strideBits
	if s.fromOdd {
		step |= 1 << 63
	}
	return step
}
