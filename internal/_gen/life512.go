package main

import (
	"github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// life512 steps one block at a time, in eight registers of eight 64-bit lanes.
// Row y is lane y/8 of register y%8, so the rows above and below are the same
// lane of the neighbouring registers; only the first and last register need a
// neighbour rotated by a lane. It uses AVX-512F alone.
func life512(c *build.Context) {
	function(c, "lifeAVX512", "func(dst, leaves *byte, ids *uint32, generations int)",
		"is lifeGeneric for the block whose four leaves are named by ids.")
	v := avx512(c)
	zip := zipIndices(c)
	rows := transpose(c, zip, loadBlock(c))

	generations := param(c, "generations")
	c.Label("generation")
	c.Comment("Count each cell with those to its left and right.")
	var ones, twos [10]reg.VecVirtual // register i's count is at i+1
	for i, row := range rows {
		ones[i+1], twos[i+1] = v.add3(v.west(row), v.east(row), row)
	}
	for _, count := range []*[10]reg.VecVirtual{&ones, &twos} {
		count[0], count[9] = c.ZMM(), c.ZMM()
		c.VALIGNQ(U8(7), count[8], count[8], count[0])
		c.VALIGNQ(U8(1), count[1], count[1], count[9])
	}
	for i, row := range rows {
		c.Commentf("Register %d.", i)
		// The count above is not needed again, so it may be overwritten.
		one, two := v.add3(ones[i], v.load(ones[i+1]), ones[i+2])
		alsoTwo, four := v.add3(twos[i], v.load(twos[i+1]), twos[i+2])
		v.decide(row, one, two, alsoTwo, four)
	}
	c.DECQ(generations)
	c.JNZ(LabelRef("generation"))

	storeCentre(c, transpose(c, zip, rows))
	c.VZEROUPPER()
	c.RET()
}

// decide replaces row by its next generation. The nine cells around and
// including a cell add up to one + 2×two + 2×alsoTwo + 4×four, and it lives on
// a total of 3, or of 4 if it is alive already.
func (v vectors) decide(row, one, two, alsoTwo, four reg.VecVirtual) {
	// With one set the twos must come to 1 and otherwise to 2: odd or even.
	// Three twos and a four are passed off as odd, where the four rules them out.
	odd := v.ternary((inA^inB)|inA&inB&inC, two, alsoTwo, four)
	v.ternary(inB&^inC|inA&^inB, row, one, four)
	v.ternary(inA&^(inB^inC), row, one, odd)
}

// loadBlock returns the block with row y in lane y%8 of register y/8.
func loadBlock(c *build.Context) (rows [8]reg.VecVirtual) {
	leaves := param(c, "leaves")
	ids := param(c, "ids")
	var leaf [4]reg.Register
	for i := range leaf {
		leaf[i] = leafAddress(c, leaves, ids, i)
	}
	for i := range rows {
		west, east := c.ZMM(), c.ZMM()
		c.VPMOVZXDQ(Mem{Base: leaf[i/4*2], Disp: i % 4 * 8 * leafRow}, west)
		c.VPMOVZXDQ(Mem{Base: leaf[i/4*2+1], Disp: i % 4 * 8 * leafRow}, east)
		c.VPSLLQ(U8(32), east, east)
		c.VPORQ(east, west, west)
		rows[i] = west
	}
	return rows
}

// storeCentre takes rows as loadBlock returns them.
func storeCentre(c *build.Context, rows [8]reg.VecVirtual) {
	dst := param(c, "dst")
	for i, v := range rows[2:6] {
		c.VPSRLQ(U8(16), v, v)
		c.VPMOVQD(v, Mem{Base: dst, Disp: i * 8 * leafRow})
	}
}

// zipIndices declares two permutations, which alternate the lanes of the low
// halves of two registers and of their high halves.
func zipIndices(c *build.Context) Mem {
	return table(c, "zip", 16, func(i int) uint64 { return uint64(i/2 + i%2*8) })
}

// transpose swaps registers for lanes. A perfect shuffle of 64 rows turns the
// six bits of their positions by one place, so three of them swap the halves.
func transpose(c *build.Context, zip Mem, rows [8]reg.VecVirtual) [8]reg.VecVirtual {
	c.Comment("Transpose.")
	for range 3 {
		var shuffled [8]reg.VecVirtual
		for i := range shuffled {
			shuffled[i] = c.ZMM()
			c.VMOVDQU64(zip.Offset(i%2*64), shuffled[i])
			c.VPERMI2Q(rows[i/2+4], rows[i/2], shuffled[i])
		}
		rows = shuffled
	}
	return rows
}
