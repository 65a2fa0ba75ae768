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
	wideNotes(c)
	overlaps(c)
}

func prefetchItems(c *build.Context) {
	function(c, "prefetchAVX2", "func(ids *uint32, n int, items *byte, size int)", "prefetches n items.")
	ids := param(c, "ids")
	items, ends, size := itemParams(c)
	count(c, "item", func(i reg.GPVirtual) {
		id := c.GP64()
		c.MOVL(Mem{Base: ids, Index: i, Scale: 4}, id.As32())
		prefetchItem(c, items, ends, size, id)
	})
	c.RET()
}

const notesSignature = "func(first, ids *uint32, n int, notes, open *uint32) int"

func notes(c *build.Context) {
	function(c, "notesAVX2", notesSignature, "reads n notes, given the first node's, and lists those that are no ID.")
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

func wideNotes(c *build.Context) {
	function(c, "notesAVX512", notesSignature, "is notesAVX2, eight at a time.")
	first, ids, n, notes, open := param(c, "first"), param(c, "ids"), param(c, "n"), param(c, "notes"), param(c, "open")
	listed, indexes, end, eight := c.GP64(), c.YMM(), c.YMM(), c.YMM()
	c.XORQ(listed, listed)
	c.VMOVDQU(table(c, "count", 4, func(i int) uint64 { return uint64(2*i | (2*i+1)<<32) }), indexes)
	c.VPBROADCASTD(table(c, "eight", 1, func(int) uint64 { return 8 }), eight)
	c.VPBROADCASTD(n.(reg.GPVirtual).As32(), end)
	c.Label("notes")
	wanted, k, id, note, found := c.K(), c.K(), c.ZMM(), c.YMM(), c.GP64()
	c.VPCMPGTD(indexes, end, wanted)
	c.VPMOVZXDQ_Z(Mem{Base: ids}, wanted, id)
	c.VPADDQ(avx512(c).left(id, 2), id, id)
	c.KMOVW(wanted, k)
	c.VPXOR(note, note, note)
	c.VPGATHERQD(Mem{Base: first, Index: id, Scale: 4}, k, note)
	c.VMOVDQU32(note, wanted, Mem{Base: notes})
	c.VPMOVD2M(note, k)
	c.VPCOMPRESSD(indexes, k, note)
	c.VMOVDQU(note, Mem{Base: open, Index: listed, Scale: 4})
	c.KMOVW(k, found.As32())
	c.POPCNTL(found.As32(), found.As32())
	c.ADDQ(found, listed)
	c.VPADDD(eight, indexes, indexes)
	c.ADDQ(U8(32), ids)
	c.ADDQ(U8(32), notes)
	c.SUBQ(U8(8), n)
	c.JG(LabelRef("notes"))
	c.Store(listed, c.ReturnIndex(0))
	c.VZEROUPPER()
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
