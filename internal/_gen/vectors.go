package main

import (
	"github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// vectors writes the instructions of one width as expressions on 64-bit lanes.
// An operand of type Op may be in memory.
type vectors struct {
	*build.Context
	bytes  int
	target reg.VecVirtual // where results go; if nil, each to a register of its own
}

func avx2(c *build.Context) vectors   { return vectors{c, 32, nil} }
func avx512(c *build.Context) vectors { return vectors{c, 64, nil} }

func (v vectors) wide() bool { return v.bytes == 64 }

func (v vectors) into(target reg.VecVirtual) vectors { return vectors{v.Context, v.bytes, target} }

func (v vectors) fresh() reg.VecVirtual {
	switch {
	case v.target != nil:
		return v.target
	case v.wide():
		return v.ZMM()
	}
	return v.YMM()
}

func (v vectors) move(from, to Op) {
	if v.wide() {
		v.VMOVDQU64(from, to)
	} else {
		v.VMOVDQU(from, to)
	}
}

// load returns a copy of a in a register.
func (v vectors) load(a Op) reg.VecVirtual {
	out := v.fresh()
	v.move(a, out)
	return out
}

func (v vectors) apply(narrow func(Op, Op, Op), wide func(...Op), a Op, b reg.VecVirtual) reg.VecVirtual {
	out := v.fresh()
	if v.wide() {
		wide(a, b, out)
	} else {
		narrow(a, b, out)
	}
	return out
}

func (v vectors) and(a Op, b reg.VecVirtual) reg.VecVirtual { return v.apply(v.VPAND, v.VPANDQ, a, b) }
func (v vectors) or(a Op, b reg.VecVirtual) reg.VecVirtual  { return v.apply(v.VPOR, v.VPORQ, a, b) }
func (v vectors) xor(a Op, b reg.VecVirtual) reg.VecVirtual { return v.apply(v.VPXOR, v.VPXORQ, a, b) }

// andNot returns a &^ b.
func (v vectors) andNot(a Op, b reg.VecVirtual) reg.VecVirtual {
	return v.apply(v.VPANDN, v.VPANDNQ, a, b)
}

// west returns each cell's west neighbour. More ports can add than can shift.
func (v vectors) west(row reg.VecVirtual) reg.VecVirtual {
	out := v.fresh()
	v.VPADDQ(row, row, out)
	return out
}

// east returns each cell's east neighbour.
func (v vectors) east(row reg.VecVirtual) reg.VecVirtual {
	out := v.fresh()
	v.VPSRLQ(U8(1), row, out)
	return out
}

// A function of three inputs, applied to these columns of a truth table, gives
// the constant that makes VPTERNLOG compute it.
const inA, inB, inC uint8 = 0xf0, 0xcc, 0xaa

// ternary replaces a with a function of a, b and c. It needs AVX-512.
func (v vectors) ternary(table uint8, a, b reg.VecVirtual, c Op) reg.VecVirtual {
	v.VPTERNLOGQ(U8(table), c, b, a)
	return a
}

// add3 is a full adder. It overwrites a and b, and needs AVX-512.
func (v vectors) add3(a, b, c reg.VecVirtual) (sum, carry reg.VecVirtual) {
	sum = v.ternary(inA^inB^inC, a, b, c)
	// Where b and c agree they are the carry; elsewhere it is the sum's opposite.
	return sum, v.ternary(inA&inC|(inA^inC)&^inB, b, sum, c)
}

func (v vectors) add(a Op, b reg.VecVirtual) reg.VecVirtual { return v.binary(v.VPADDQ, a, b) }

// product multiplies the low halves of lanes.
func (v vectors) product(a Op, b reg.VecVirtual) reg.VecVirtual { return v.binary(v.VPMULUDQ, a, b) }

func (v vectors) left(a reg.VecVirtual, bits U8) reg.VecVirtual  { return v.binary(v.VPSLLQ, bits, a) }
func (v vectors) right(a reg.VecVirtual, bits U8) reg.VecVirtual { return v.binary(v.VPSRLQ, bits, a) }

func (v vectors) rotate(a reg.VecVirtual, bits U8) reg.VecVirtual {
	if v.wide() {
		return v.binary(v.VPROLQ, bits, a)
	}
	return v.or(v.left(a, bits), v.right(a, 64-bits))
}

// binary applies an instruction that has one name at either width.
func (v vectors) binary(instruction func(...Op), a, b Op) reg.VecVirtual {
	out := v.fresh()
	instruction(a, b, out)
	return out
}

// pick returns those lanes of two registers that indexes names. It needs AVX-512.
func (v vectors) pick(indexes Op, from []reg.VecVirtual) reg.VecVirtual {
	out := v.load(indexes)
	v.VPERMI2Q(from[1], from[0], out)
	return out
}

// broadcast returns a register full of an argument.
func (v vectors) broadcast(name string) reg.VecVirtual {
	argument, err := v.Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	out := v.fresh()
	v.VPBROADCASTQ(argument.Addr, out)
	return out
}

func (v vectors) zero() reg.VecVirtual {
	zero := v.fresh()
	v.VPXOR(zero, zero, zero)
	return zero
}

// equal returns a mask of the lanes in which two registers agree.
func (v vectors) equal(a, b reg.VecVirtual) reg.GPVirtual {
	mask := v.GP64()
	v.VMOVMSKPD(v.binary(v.VPCMPEQQ, a, b), mask.As32())
	return mask
}
