package main

import (
	"github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// shelf is the passes that read a batch of squares by their IDs. Their plain Go
// twins are in internal/shelf/passes.go.
func shelf(c *build.Context) {
	prefetchItems(c)
	notes(c)
	claim(c)
	reread(c)
	overlaps(c)
	nines(c)
	fours(c)
}

func prefetchItems(c *build.Context) {
	function(c, "prefetchAVX2", "func(ids *uint32, n int, items *byte, size int)", "prefetches n items.")
	ids := param(c, "ids")
	items, ends, size := itemParams(c)
	count(c, "item", func(i reg.GPVirtual) {
		id := c.GP64()
		c.MOVL(Mem{Base: ids, Index: i, Scale: 4}, id.As32())
		prefetchItem(c, c.PREFETCHT0, items, ends, size, id)
	})
	c.RET()
}

func notes(c *build.Context) {
	function(c, "notesAVX2", "func(first, ids *uint32, n int, notes, open *uint32) int",
		"reads n notes, given the first node's, and lists those that are no ID.")
	first, ids, notes, open := param(c, "first"), param(c, "ids"), param(c, "notes"), param(c, "open")
	listed := c.GP64()
	c.XORQ(listed, listed)
	count(c, "note", func(i reg.GPVirtual) {
		note := c.GP64()
		c.MOVL(nodeAt(c, first, Mem{Base: ids, Index: i, Scale: 4}), note.As32())
		c.MOVL(note.As32(), Mem{Base: notes, Index: i, Scale: 4})
		c.MOVL(i.As32(), Mem{Base: open, Index: listed, Scale: 4})
		c.SHRL(U8(31), note.As32())
		c.ADDQ(note, listed)
	})
	c.Store(listed, c.ReturnIndex(0))
	c.RET()
}

// claim does not branch on a note. It must not write one that is not blank, which
// another thread may be telling, so those writes go to a spare word.
func claim(c *build.Context) {
	function(c, "claimAVX2", "func(first, ids *uint32, n int, open, claimed *uint32) int", "is claimGeneric, for n > 0 open notes.")
	first, ids, open, claimed := param(c, "first"), param(c, "ids"), param(c, "open"), param(c, "claimed")
	listed, spare := c.GP64(), c.GP64()
	c.XORQ(listed, listed)
	c.LEAQ(c.AllocLocal(8), spare)
	count(c, "note", func(i reg.GPVirtual) {
		const blank, pending = I8(-1), I32(-2)
		note := c.GP64()
		c.MOVL(Mem{Base: open, Index: i, Scale: 4}, note.As32())
		c.MOVL(Mem{Base: ids, Index: note, Scale: 4}, note.As32())
		c.MOVL(note.As32(), Mem{Base: claimed, Index: listed, Scale: 4})
		c.LEAQ(Mem{Base: note, Index: note, Scale: 4}, note)
		c.LEAQ(Mem{Base: first, Index: note, Scale: 4}, note)
		c.CMPL(Mem{Base: note}, blank) // sets the carry unless it is
		c.CMOVQNE(spare, note)
		c.SBBQ(I8(-1), listed)
		c.MOVL(pending, Mem{Base: note})
	})
	c.Store(listed, c.ReturnIndex(0))
	c.RET()
}

func reread(c *build.Context) {
	function(c, "rereadAVX2", "func(first, ids *uint32, n int, open, notes *uint32) int", "is rereadGeneric, for n > 0 open notes.")
	first, ids, n, open, notes := param(c, "first"), param(c, "ids"), param(c, "n"), param(c, "open"), param(c, "notes")
	i, note := c.GP64(), c.GP32()
	c.Label("note")
	c.MOVL(Mem{Base: open, Index: n, Scale: 4, Disp: -4}, i.As32())
	c.MOVL(nodeAt(c, first, Mem{Base: ids, Index: i, Scale: 4}), note)
	c.MOVL(note, Mem{Base: notes, Index: i, Scale: 4})
	c.TESTL(note, note)
	c.JS(LabelRef("done"))
	c.DECQ(n)
	c.JNZ(LabelRef("note"))
	c.Label("done")
	c.Store(n, c.ReturnIndex(0))
	c.RET()
}

func overlaps(c *build.Context) {
	function(c, "overlapsAVX2", "func(nodes, blocks *uint32, n int, keys *uint32)", "writes five keys for each of n blocks.")
	nodes, blocks, keys := param(c, "nodes"), param(c, "blocks"), param(c, "keys")
	// beside takes the east half of one square and the west half of the next.
	beside := func(west, east reg.VecVirtual) reg.VecVirtual {
		out := c.XMM()
		c.VPBLENDD(U8(0b0101), east, west, out)
		c.VPSHUFD(U8(0b10_11_00_01), out, out)
		return out
	}
	between := func(north, south reg.VecVirtual) reg.VecVirtual {
		out := c.XMM()
		c.VPALIGNR(U8(8), north, south, out)
		return out
	}
	count(c, "block", func(reg.GPVirtual) {
		var q [4]reg.VecVirtual
		for i := range q {
			q[i] = c.XMM()
			c.VMOVDQU(nodeAt(c, nodes, Mem{Base: blocks, Disp: 4 * i}), q[i])
		}
		north, south := beside(q[0], q[1]), beside(q[2], q[3])
		for i, key := range []reg.VecVirtual{north, between(q[0], q[2]), between(north, south), between(q[1], q[3]), south} {
			c.VMOVDQU(key, Mem{Base: keys, Disp: 16 * i})
		}
		c.ADDQ(U8(16), blocks)
		c.ADDQ(U8(80), keys)
	})
	c.RET()
}

func nines(c *build.Context) {
	function(c, "ninesAVX2", "func(fives, corners *uint32, n int, nines *uint32)", "is ninesGeneric, for n > 0 grids.")
	fives, corners, nines := param(c, "fives"), param(c, "corners"), param(c, "nines")
	count(c, "grid", func(reg.GPVirtual) {
		const north, west, centre, east, south = 0, 1, 2, 3, 4
		const nw, ne, sw, se = 0, 1, 2, 3
		// part gives four places of the grid, with its corners at those that the mask names.
		part := func(at, first int, ofFive, ofCorners, mask U8) {
			five, own := c.XMM(), c.XMM()
			c.VPSHUFD(ofFive, Mem{Base: fives, Disp: 4 * first}, five)
			c.VPSHUFD(ofCorners, Mem{Base: corners}, own)
			c.VPBLENDD(mask, own, five, five)
			c.VMOVDQU(five, Mem{Base: nines, Disp: 4 * at})
		}
		part(0, north, west<<2|north<<6, nw|sw<<4, 0b0101)
		part(4, west, (centre-west)|(south-west)<<2|(east-west)<<6, ne<<4, 0b0100)
		last := c.GP32()
		c.MOVL(Mem{Base: corners, Disp: 4 * se}, last)
		c.MOVL(last, Mem{Base: nines, Disp: 4 * 8})
		c.ADDQ(U8(20), fives)
		c.ADDQ(U8(16), corners)
		c.ADDQ(U8(36), nines)
	})
	c.RET()
}

func fours(c *build.Context) {
	function(c, "foursAVX2", "func(nines *uint32, n int, keys *uint32)", "is foursGeneric, for n > 0 grids.")
	nines, keys := param(c, "nines"), param(c, "keys")
	northern := []uint64{0, 3, 1, 4, 3, 6, 4, 7} // the southern two keys start one place on
	order := avx2(c).load(table(c, "fours", len(northern)/2, func(i int) uint64 { return northern[2*i] | northern[2*i+1]<<32 }))
	count(c, "grid", func(reg.GPVirtual) {
		for row := range 2 {
			two := c.YMM()
			c.VPERMD(Mem{Base: nines, Disp: 4 * row}, order, two)
			c.VMOVDQU(two, Mem{Base: keys, Disp: 32 * row})
		}
		c.ADDQ(U8(36), nines)
		c.ADDQ(U8(64), keys)
	})
	c.VZEROUPPER()
	c.RET()
}
