package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// blocks writes the loops of internal/engine/ranged/loops.go in AVX2, for each size of total.
func blocks(c *build.Context) {
	for _, l := range []lanes{
		{c, 1, c.VPADDB, c.VPSUBB, c.VPCMPEQB, c.VPMINUB, c.VPBROADCASTB, func(ops ...Op) { c.VMOVDQU(ops[0], ops[1]) }, 0x0f0f0f0f},
		{c, 2, c.VPADDW, c.VPSUBW, c.VPCMPEQW, c.VPMINUW, c.VPBROADCASTW, c.VPMOVZXBW, 0x0f0e0f0e},
		{c, 4, c.VPADDD, c.VPSUBD, c.VPCMPEQD, c.VPMINUD, c.VPBROADCASTD, c.VPMOVZXBD, 0x0f0e0d0c},
	} {
		l.weigh()
		l.combine("add", l.plus)
		l.combine("subtract", l.minus)
		l.sumRows()
		l.judge()
		if l.size == 1 {
			l.update()
		}
	}
}

// lanes are the instructions for totals of one size.
type lanes struct {
	*build.Context
	size                                     int // in bytes
	plus, minus, equal, least, repeat, widen func(...Op)
	lastBytes                                uint32 // the places of the last total in a 16-byte half
}

func (l lanes) function(name, parameters string) {
	function(l.Context, fmt.Sprint(name, 8*l.size), "func("+parameters+")", "is loops."+name+", with strides in bytes. Neither w nor h is 0.")
}

// of returns the result of an instruction, whose operands are in Go's order.
func (l lanes) of(instruction func(...Op), operands ...Op) reg.VecVirtual {
	result := l.YMM()
	instruction(append(operands, result)...)
	return result
}

// repeated returns a vector that an instruction fills from a 32-bit register.
func (l lanes) repeated(repeat func(...Op), value reg.Register) reg.VecVirtual {
	first := l.XMM()
	l.VMOVD(value, first)
	return l.of(repeat, first)
}

func (l lanes) number(n uint32) reg.Register {
	r := l.GP32()
	l.MOVL(U32(n), r)
	return r
}

func (l lanes) argument(name string) reg.Register { return l.Load(l.Param(name), l.GP32()) }

func (l lanes) load(m Mem) reg.VecVirtual {
	v := l.YMM()
	l.VMOVDQU(m, v)
	return v
}

// An operandBlock is a pointer parameter, which has a stride parameter, and the size of its cells.
type operandBlock struct {
	name string
	size int
}

// loop ends the function with a loop over the rows, and within it over so many cells at a time.
func (l lanes) loop(step int, blocks []operandBlock, startRow func(), body func(at []Mem)) {
	x, w, h := l.GP64(), param(l.Context, "w"), param(l.Context, "h")
	var at []Mem
	var strides []reg.Register
	for _, b := range blocks {
		at = append(at, Mem{Base: param(l.Context, b.name), Index: x, Scale: uint8(b.size)})
		strides = append(strides, param(l.Context, b.name+"Stride"))
	}
	l.Label("row")
	l.XORL(x.As32(), x.As32())
	if startRow != nil {
		startRow()
	}
	l.Label("cells")
	body(at)
	l.ADDQ(U8(step), x)
	l.CMPQ(x, w)
	l.JLT(LabelRef("cells"))
	for i, m := range at {
		l.ADDQ(strides[i], m.Base)
	}
	l.DECQ(h)
	l.JNZ(LabelRef("row"))
	l.VZEROUPPER()
	l.RET()
}

// weigh goes down each column of vectors, with the running sum in a register: to load
// the row above straight after storing it would take ten cycles. Keep is all ones or 0.
func (l lanes) weigh() {
	l.function("weigh", "dst *byte, dstStride int, cells *byte, cellsStride, w, h int, keep uint32")
	one, keep := l.repeated(l.repeat, l.number(1)), l.repeated(l.VPBROADCASTD, l.argument("keep"))
	c := l.Context
	dst, dstStride, cells, cellsStride, w := param(c, "dst"), param(c, "dstStride"), param(c, "cells"), param(c, "cellsStride"), param(c, "w")
	l.Label("column")
	to, from, h, sum := l.GP64(), l.GP64(), param(c, "h"), l.load(Mem{Base: dst})
	l.MOVQ(dst, to)
	l.MOVQ(cells, from)
	l.Label("row")
	l.minus(l.of(l.equal, one, l.of(l.widen, Mem{Base: from})), l.and(keep, sum), sum) // true is -1
	l.ADDQ(dstStride, to)
	l.ADDQ(cellsStride, from)
	l.VMOVDQU(sum, Mem{Base: to})
	l.DECQ(h)
	l.JNZ(LabelRef("row"))
	l.ADDQ(U8(32), dst)
	l.ADDQ(U8(32/l.size), cells)
	l.SUBQ(U8(32/l.size), w)
	l.JGT(LabelRef("column"))
	l.VZEROUPPER()
	l.RET()
}

func (l lanes) combine(name string, instruction func(...Op)) {
	l.function(name, "dst *byte, dstStride int, a *byte, aStride int, b *byte, bStride, w, h int")
	l.loop(32, []operandBlock{{"dst", l.size}, {"a", l.size}, {"b", l.size}}, nil, func(at []Mem) {
		for i := 0; i < 32*l.size; i += 32 {
			l.VMOVDQU(l.of(instruction, at[2].Offset(i), l.load(at[1].Offset(i))), at[0].Offset(i))
		}
	})
}

// sumRows sums each half of a vector by doubling. It then adds the low half's
// sum to the high half, and that of the vectors before to both.
func (l lanes) sumRows() {
	l.function("sumRows", "b *byte, bStride, w, h int")
	last, before := l.repeated(l.VPBROADCASTD, l.number(l.lastBytes)), l.YMM()
	l.loop(32/l.size, []operandBlock{{"b", l.size}}, func() { l.VPXOR(before, before, before) }, func(at []Mem) {
		v := l.load(at[0])
		for shift := l.size; shift < 16; shift *= 2 {
			shifted := l.YMM()
			l.VPSLLDQ(U8(shift), v, shifted)
			l.plus(shifted, v, v)
		}
		halves, low, swapped := l.of(l.VPSHUFB, last, v), l.YMM(), l.YMM()
		l.VPERM2I128(U8(0x08), halves, halves, low)
		l.VPERM2I128(U8(0x01), halves, halves, swapped)
		l.VMOVDQU(l.of(l.plus, before, l.of(l.plus, low, v)), at[0])
		l.plus(l.of(l.plus, halves, swapped), before, before)
	})
}

func (l lanes) judge() {
	l.function("judge", "verdicts *byte, verdictsStride int, totals *byte, totalsStride, w, h int, low, span, bit uint32")
	low, span, bit := l.repeated(l.repeat, l.argument("low")), l.repeated(l.repeat, l.argument("span")), l.repeated(l.VPBROADCASTB, l.argument("bit"))
	l.loop(32, []operandBlock{{"verdicts", 1}, {"totals", l.size}}, nil, func(at []Mem) {
		var within []Op
		for i := range l.size {
			above := l.of(l.minus, low, l.load(at[1].Offset(32*i)))
			within = append(within, l.of(l.equal, above, l.of(l.least, span, above)))
		}
		// Packing narrows each lane to a half. It works within halves of a vector, so the quarters are put back in order.
		for len(within) > 1 {
			packed := l.of(l.VPERMQ, U8(0b11_01_10_00), l.of(l.VPACKSSWB, within[1], within[0]))
			within = append(within[2:], packed)
		}
		l.VMOVDQU(l.or(at[0], l.and(bit, within[0])), at[0])
	})
}

func (l lanes) update() {
	l.function("update", "next *byte, nextStride int, now *byte, nowStride int, verdicts *byte, verdictsStride int, "+
		"columns *byte, columnsStride, w, h int, last uint32, marks *uint32")
	zero, one, two, last := l.repeated(l.repeat, l.number(0)), l.repeated(l.repeat, l.number(1)), l.repeated(l.repeat, l.number(2)), l.repeated(l.repeat, l.argument("last"))
	marks := param(l.Context, "marks")
	l.loop(32, []operandBlock{{"next", 1}, {"now", 1}, {"verdicts", 1}, {"columns", 1}}, nil, func(at []Mem) {
		state := l.load(at[1])
		dead, live := l.of(l.equal, zero, state), l.of(l.equal, one, state)
		needed := l.or(l.and(one, dead), l.and(two, live)) // the bit of the verdict that makes it live
		fails := l.of(l.equal, zero, l.and(at[2], needed))
		faded, next := l.YMM(), l.YMM()
		l.VPANDN(l.of(l.plus, one, state), l.or(dead, l.of(l.equal, last, state)), faded)
		l.VPBLENDVB(fails, faded, one, next)
		old, within := l.load(at[0]), l.load(at[3])
		l.VPBLENDVB(within, next, old, next) // beyond the width, the old cells stay
		l.VMOVDQU(next, at[0])
		for i, other := range []Op{old, zero} {
			differs, mask := l.YMM(), l.GP32()
			l.VPANDN(within, l.of(l.equal, other, next), differs)
			l.VPMOVMSKB(differs, mask)
			l.MOVL(mask, Mem{Base: marks, Disp: 4 * i})
		}
		l.ADDQ(U8(8), marks)
	})
}

func (l lanes) and(a, b Op) reg.VecVirtual {
	v := l.YMM()
	l.VPAND(a, b, v)
	return v
}

func (l lanes) or(a, b Op) reg.VecVirtual {
	v := l.YMM()
	l.VPOR(a, b, v)
	return v
}
