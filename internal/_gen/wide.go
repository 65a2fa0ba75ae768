package main

import (
	"math/bits"

	"github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// wide steps Life on a sheet of eight blocks, with AVX-512: ten operations a row.
func wide(c *build.Context) {
	unzip := table(c, "unzip", 16, func(i int) uint64 {
		first := uint64(i%8*4 + i/8) // the even words of two registers, then the odd ones
		return first | (first+2)<<32
	})
	gatherWide(c, unzip)
	stepWide(c)
	scatterWide(c, unzip)
}

const wideRow = 64 // bytes

// A tally is a row of cells, and a count of each with the two beside it.
type tally struct{ cells, ones, twos reg.VecVirtual }

func stepWide(c *build.Context) {
	v := avx512(c)
	read := func(from Mem, t tally) {
		v.move(from, t.cells)
		v.add3(v.into(t.ones).west(t.cells), v.into(t.twos).east(t.cells), t.cells)
	}
	var rows [4]tally
	v.stepSheet("lifeWide", func(a, b Mem) {
		for i := range rows {
			rows[i] = tally{c.ZMM(), c.ZMM(), c.ZMM()}
		}
		read(a, rows[0])
		read(b, rows[1])
	}, func(turn int, place Mem) {
		a, b, c, d := rows[2*turn], rows[2*turn+1], rows[2-2*turn], rows[3-2*turn]
		read(place.Offset(wideRow), c)
		read(place.Offset(2*wideRow), d)

		// Four gates sum up rows b and c, and four more for each add the row beyond
		// it. The circuit came from a search, and its proof is the test that tries
		// all 512 neighbourhoods.
		odd := v.xor(b.ones, c.ones)
		p := v.ternary(majority(inA, inB, inC), v.load(b.twos), b.ones, c.twos)
		q := v.ternary(majority(inA, ^inB, inC), b.twos, b.ones, c.twos)
		r := v.ternary(inA&^inC|inB&inC, b.ones, q, odd)
		next := func(row, beyond tally, q, odd reg.VecVirtual) reg.VecVirtual {
			v.ternary(majority(inA, inB, inC), q, r, beyond.ones)
			threeOrFour := v.ternary((inA^inB^inC)&^(inA&inB), q, p, beyond.twos)
			three := v.ternary(majority(inA, inB, inC)&^(inA&inB&inC), odd, threeOrFour, beyond.ones)
			return v.ternary((inA|inB)&inC, three, row.cells, threeOrFour)
		}
		v.move(next(b, a, v.load(q), v.load(odd)), place)
		v.move(next(c, d, q, odd), place.Offset(wideRow))
	})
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

func majority(a, b, c uint8) uint8 { return a&b | c&(a|b) }

// unzipper returns a function that sorts the 32-bit words of some registers into
// the even ones and then the odd ones. That turns the bits of their positions
// by one place, so a few of them make a transposition.
func unzipper(c *build.Context, indexes Mem) func(in []reg.VecVirtual, odd bool) []reg.VecVirtual {
	odds := avx512(c).load(indexes.Offset(64))
	return func(in []reg.VecVirtual, odd bool) (out []reg.VecVirtual) {
		var rest []reg.VecVirtual
		for i := 0; i < len(in); i += 2 {
			out = append(out, avx512(c).load(indexes))
			if c.VPERMI2D(in[i+1], in[i], out[i/2]); odd {
				c.VPERMT2D(in[i+1], odds, in[i])
				rest = append(rest, in[i])
			}
		}
		return append(out, rest...)
	}
}

func gatherWide(c *build.Context, indexes Mem) {
	function(c, "gatherWide", "func(rows *uint64, leaves *byte, ids *uint32)",
		"fills 64 rows from the 32 leaves named by ids.")
	rows, leaves, ids := param(c, "rows"), param(c, "leaves"), param(c, "ids")
	unzip, quarters := unzipper(c, indexes), c.GP64()
	c.MOVQ(U32(4), quarters)
	c.Label("quarter")
	words := make([]reg.VecVirtual, 16) // sixteen rows of the west and east leaf of each block
	for i := range words {
		words[i] = avx512(c).load(Mem{Base: leafAddress(c, leaves, ids, i/2*4+i%2)})
	}
	for y, row := range unzip(unzip(unzip(unzip(words, true), true), true), true) {
		c.VMOVDQU64(row, Mem{Base: rows, Disp: y * wideRow})
	}
	c.ADDQ(U32(16*wideRow), rows)
	c.ADDQ(U8(16*leafRow), leaves)
	c.DECQ(quarters)
	c.JEQ(LabelRef("done"))
	c.CMPQ(quarters, U8(2))
	c.JNE(LabelRef("quarter"))
	c.Comment("Go on to the south leaves.")
	c.ADDQ(I8(-32*leafRow), leaves)
	c.ADDQ(U8(8), ids)
	c.JMP(LabelRef("quarter"))
	c.Label("done")
	c.VZEROUPPER()
	c.RET()
}

func scatterWide(c *build.Context, indexes Mem) {
	function(c, "scatterWide", "func(dst *byte, rows *uint64)",
		"copies the centre of what gatherWide laid out to consecutive leaves.")
	dst, rows := param(c, "dst"), param(c, "rows")
	unzip := unzipper(c, indexes)
	for half := range 2 {
		words := make([]reg.VecVirtual, 16)
		for y := range words {
			words[y] = avx512(c).load(Mem{Base: rows, Disp: (16 + 16*half + y) * wideRow})
			c.VPSRLQ(U8(16), words[y], words[y])
		}
		for block, some := range unzip(unzip(unzip(unzip(words, false), true), true), true) {
			c.VMOVDQU64(some, Mem{Base: dst, Disp: (32*block + 16*half) * leafRow})
		}
	}
	c.VZEROUPPER()
	c.RET()
}

// leafAddress returns the address of the two-state leaf named by ids[i].
func leafAddress(c *build.Context, leaves, ids reg.Register, i int) reg.Register {
	address := c.GP64()
	c.MOVL(Mem{Base: ids, Disp: 4 * i}, address.As32())
	c.SHLQ(U8(7), address)
	c.ADDQ(leaves, address)
	return address
}
