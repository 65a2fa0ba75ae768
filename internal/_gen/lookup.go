package main

import (
	"github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// lookup is the passes of package canon over a batch of keys. Each starts to
// fetch what the next will read, and none branches on what it finds. Their
// plain Go twins are in canon/passes.go.
func lookup(c *build.Context) {
	aim(avx2(c), "aimAVX2")
	aim(avx512(c), "aimAVX512")
	hashLeaves(avx2(c), 8, "hashLeavesAVX2")
	hashLeaves(avx512(c), 8, "hashLeavesAVX512")
	hashLeaves(avx512(c), 16, "hashMoreLeavesAVX512")
	function(c, "fetchAVX2", "func(probes *uint64, n int, table *uint32)", "prefetches the rows of n probes.")
	probes, table := param(c, "probes"), param(c, "table")
	count(c, "fetch", func(i reg.GPVirtual) { fetchRow(c, c.PREFETCHT0, Mem{Base: probes, Index: i, Scale: 8}, table) })
	c.RET()
	matchRows(c)
	checkQuads(c)
	checkLeaves(c)
	fill(nodeKind(c), "fillNodesAVX2")
	fill(leafKind(c), "fillLeavesAVX2")
}

// count repeats body for i from 0 up to the argument n, which is not 0.
func count(c *build.Context, label string, body func(i reg.GPVirtual)) {
	n, i := param(c, "n"), c.GP64()
	c.XORQ(i, i)
	countOn(c, label, i, n, body)
}

// countEarly is count, with another body for the turns that have lead more after them.
func countEarly(c *build.Context, label string, lead uint8, earlyBody, body func(i reg.GPVirtual)) {
	n, i, early := param(c, "n"), c.GP64(), c.GP64()
	c.XORQ(i, i)
	c.MOVQ(n, early)
	c.SUBQ(U8(lead), early)
	c.JLE(LabelRef(label))
	countOn(c, label+"Early", i, early, earlyBody)
	countOn(c, label, i, n, body)
}

// countOn repeats body until i, which is less, has gone up to end.
func countOn(c *build.Context, label string, i reg.GPVirtual, end reg.Register, body func(i reg.GPVirtual)) {
	c.Label(label)
	body(i)
	c.INCQ(i)
	c.CMPQ(i, end)
	c.JB(LabelRef(label))
}

// A hint is PREFETCHT0, to the first-level cache, or PREFETCHT1, to the second.
// More of the latter can be under way at once, so it suits what is not needed soon.
type hint func(Op)

// prefetchItem fetches both ends of an item, which may lie across two cache
// lines. The first item's last byte is at ends. It overwrites id.
func prefetchItem(c *build.Context, fetch hint, items, ends, size, id reg.Register) {
	c.IMULQ(size, id)
	fetch(Mem{Base: items, Index: id, Scale: 1})
	fetch(Mem{Base: ends, Index: id, Scale: 1})
}

// itemParams loads what prefetchItem needs.
func itemParams(c *build.Context) (items, ends, size reg.Register) {
	items, ends, size = param(c, "items"), c.GP64(), param(c, "size")
	c.LEAQ(Mem{Base: items, Index: size, Scale: 1, Disp: -1}, ends)
	return items, ends, size
}

// nodeAt returns the address of the node whose ID is in memory.
func nodeAt(c *build.Context, nodes reg.Register, id Mem) Mem {
	words := c.GP64()
	c.MOVL(id, words.As32())
	c.LEAQ(Mem{Base: words, Index: words, Scale: 4}, words) // a node is five words
	return Mem{Base: nodes, Index: words, Scale: 4}
}

// A row is sixteen 32-bit words: three of tags, a count, then twelve entries. A
// probe is the index of a word, a tag and a hint.
func fetchRow(c *build.Context, fetch hint, probe Mem, table reg.Register) {
	at := c.GP64()
	c.MOVL(probe, at.As32())
	fetch(Mem{Base: table, Index: at, Scale: 4})
}

// lead is how many probes ahead a pass brings a row or node from the second-level
// cache, where the pass before sent it, to the first. That also makes up for any
// that the core dropped.
const lead = 24

func matchRows(c *build.Context) {
	function(c, "matchAVX2", "func(probes *uint64, ids *uint32, n int, table *uint32, items *byte, size int, idBits uint32)",
		"moves n probes to their candidate slots, and prefetches the items that those name.")
	probes, ids, table := param(c, "probes"), param(c, "ids"), param(c, "table")
	items, ends, size := itemParams(c)
	at, idBits := c.GP64(), c.Load(c.Param("idBits"), c.GP32())
	row := Mem{Base: table, Index: at, Scale: 4}
	zero := c.XMM()
	c.VPXOR(zero, zero, zero)
	match := func(i reg.GPVirtual, fetch hint) {
		slot, tag, free := c.GP64(), c.XMM(), c.XMM()
		probe := Mem{Base: probes, Index: i, Scale: 8}
		c.MOVL(probe, at.As32())
		c.VPBROADCASTB(probe.Offset(4), tag)
		c.VMOVDQU(row, free)
		c.VPCMPEQB(free, tag, tag)
		c.VPCMPEQB(free, zero, free)
		c.VPOR(free, tag, tag)
		c.VPMOVMSKB(tag, slot.As32())
		c.ORL(U32(1<<11), slot.As32())
		c.TZCNTL(slot.As32(), slot.As32())

		c.ADDQ(slot, at)
		c.MOVL(at.As32(), probe)
		fetch(row.Offset(20)) // the next row, if this one may have overflowed
		c.MOVL(row.Offset(16), slot.As32())
		c.ANDL(idBits, slot.As32())
		c.MOVL(slot.As32(), Mem{Base: ids, Index: i, Scale: 4})
		prefetchItem(c, fetch, items, ends, size, slot)
	}
	countEarly(c, "match", lead, func(i reg.GPVirtual) {
		fetchRow(c, c.PREFETCHT0, Mem{Base: probes, Index: i, Scale: 8, Disp: 8 * lead}, table)
		match(i, c.PREFETCHT1)
	}, func(i reg.GPVirtual) { match(i, c.PREFETCHT0) })
	c.RET()
}

func checkQuads(c *build.Context) {
	function(c, "checkAVX2", "func(nodes, keys, ids *uint32, n int, misses *uint8) int",
		"lists those of n keys that their IDs do not name, and returns how many those are.")
	k := nodeKind(c)
	nodes, keys, ids, misses := param(c, "nodes"), param(c, "keys"), param(c, "ids"), param(c, "misses")
	listed := c.GP64()
	c.XORQ(listed, listed)
	check := func(i reg.GPVirtual) {
		k.listUnlessEqual(k.load(Mem{Base: keys}), nodeAt(c, nodes, Mem{Base: ids, Index: i, Scale: 4}), i, misses, listed)
		c.ADDQ(U8(16), keys)
	}
	countEarly(c, "check", lead, func(i reg.GPVirtual) {
		node := nodeAt(c, nodes, Mem{Base: ids, Index: i, Scale: 4, Disp: 4 * lead})
		c.PREFETCHT0(node)
		c.PREFETCHT0(node.Offset(nodeBytes - 1))
		check(i)
	}, check)
	k.finish(listed)
}

func checkLeaves(c *build.Context) {
	function(c, "checkLeavesAVX2", "func(leaves, keys *byte, ids *uint32, n int, misses *uint8) int", "is checkAVX2 for leaves of 128 bytes.")
	k := leafKind(c)
	leaves, keys, ids, misses := param(c, "leaves"), param(c, "keys"), param(c, "ids"), param(c, "misses")
	listed := c.GP64()
	c.XORQ(listed, listed)
	count(c, "check", func(i reg.GPVirtual) {
		id := c.GP64()
		c.MOVL(Mem{Base: ids, Index: i, Scale: 4}, id.As32())
		k.listUnlessEqual(k.load(Mem{Base: keys}), k.item(leaves, id), i, misses, listed)
		c.ADDQ(U32(leafBytes), keys)
	})
	k.finish(listed)
}
