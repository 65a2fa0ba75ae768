package main

import (
	"math/bits"

	"github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// life256 runs the circuit of internal/kernel/life.go down a sheet, in place.
// A row of the sheet is a register, so every load and store is whole and
// aligned, and the rows above are still in registers: 17 operations a row.
func life256(c *build.Context) {
	v := avx2(c)
	var windows [2]window
	v.stepSheet("lifeAVX2", func(a, b Mem) {
		windows = [2]window{newWindow(c), newWindow(c)}
		w, aOdd := windows[0], c.YMM()
		v.count(v.load(a), w.aMany, w.aMixed, aOdd)
		c.VMOVDQU(b, w.b)
		v.count(w.b, w.bMany, c.YMM(), w.bOdd)
		c.VPXOR(aOdd, w.bOdd, w.ab)
	}, func(turn int, place Mem) { v.twoRows(windows[turn], windows[1-turn], place) })
}

// stepSheet writes a function that goes down a sheet once for each generation.
// It calls begin for the first two rows, and then pair for each two rows to step.
// Pair has two turns, so that its registers can swap roles without moves.
func (v vectors) stepSheet(name string, begin func(a, b Mem), pair func(turn int, place Mem)) {
	c := v.Context
	function(c, name, "func(rows *uint64, height, generations int)",
		"steps each lane of an even number of rows. Each generation leaves out one more row at either end.")
	top := param(c, "rows")
	height := param(c, "height")
	generations := param(c, "generations")
	last := c.GP64() // the last row but one of those that are valid
	c.SHLQ(U8(bits.TrailingZeros(uint(v.bytes))), height)
	c.LEAQ(Mem{Base: top, Index: height, Scale: 1, Disp: -2 * v.bytes}, last)

	at := c.GP64()
	second := Mem{Base: at, Disp: v.bytes}
	c.Label("generation")
	c.MOVQ(top, at)
	begin(Mem{Base: at}, second)
	c.Label("rows")
	pair(0, second)
	c.SUBQ(I8(-2*v.bytes), at)
	c.CMPQ(at, last)
	c.JEQ(LabelRef("done"))
	pair(1, second)
	c.SUBQ(I8(-2*v.bytes), at)
	c.CMPQ(at, last)
	c.JNE(LabelRef("rows"))

	c.Label("done")
	c.ADDQ(U8(v.bytes), top)
	c.SUBQ(U8(v.bytes), last)
	c.DECQ(generations)
	c.JNZ(LabelRef("generation"))
	c.VZEROUPPER()
	c.RET()
}

// A window is what is known of rows a and b before rows c and d are read.
type window struct {
	aMany, aMixed  reg.VecVirtual
	b, bOdd, bMany reg.VecVirtual
	ab             reg.VecVirtual // a's odd, xor b's
}

func newWindow(c *build.Context) window {
	return window{c.YMM(), c.YMM(), c.YMM(), c.YMM(), c.YMM(), c.YMM()}
}

// twoRows steps row b, which is at place, and the row below, and moves the
// window two rows down.
func (v vectors) twoRows(w, below window, place Mem) {
	cells, cOdd := v.load(place.Offset(sheetRow)), v.YMM()
	v.count(cells, below.aMany, below.aMixed, cOdd)
	bc := v.xor(w.bOdd, cOdd)
	oneMany, bothMany := v.xor(w.bMany, below.aMany), v.and(w.bMany, below.aMany)
	next := func(cells, odd, uneven, many, mixed reg.VecVirtual) reg.VecVirtual {
		return v.and(
			v.andNot(v.or(odd, cells), v.xor(v.xor(many, oneMany), uneven)),
			v.xor(v.or(uneven, mixed), bothMany))
	}
	v.VMOVDQU(next(w.b, v.xor(w.ab, cOdd), v.or(w.ab, bc), w.aMany, w.aMixed), place)

	dMixed := v.YMM()
	v.VMOVDQU(place.Offset(2*sheetRow), below.b)
	v.count(below.b, below.bMany, dMixed, below.bOdd)
	v.VPXOR(cOdd, below.bOdd, below.ab)
	v.VMOVDQU(next(cells, v.xor(below.bOdd, bc), v.or(below.ab, bc), below.bMany, dMixed), place.Offset(sheetRow))
}

// count describes each cell together with those to its left and right.
func (v vectors) count(cells, many, mixed, odd reg.VecVirtual) {
	left := v.west(cells)
	fromLeft := v.xor(left, cells)
	fromRight := v.east(fromLeft)
	v.VPXOR(left, fromRight, odd)
	v.VPOR(fromLeft, fromRight, mixed)
	v.VPXOR(odd, mixed, many)
}
