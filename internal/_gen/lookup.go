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
	siftQuads(c)
	hashQuads(c)
	matchRows(c)
	checkQuads(c)
	prefetchItems(c)
}

// count repeats body for i from 0 up to the argument n, which is not 0.
func count(c *build.Context, body func(i reg.GPVirtual)) {
	n, i := param(c, "n"), c.GP64()
	c.XORQ(i, i)
	c.Label("loop")
	body(i)
	c.INCQ(i)
	c.CMPQ(i, n)
	c.JB(LabelRef("loop"))
}

// home turns a hash into its row's index times 16. A row is sixteen 32-bit
// words: three of tags, a count, then twelve IDs.
func home(c *build.Context, hash, rows reg.Register) {
	c.SHRQ(U8(32), hash)
	c.IMULQ(rows, hash)
	c.SHRQ(U8(32), hash)
	c.SHLQ(U8(4), hash)
}

// prefetchItem fetches both ends of an item, which may lie across two cache lines.
func prefetchItem(c *build.Context, items, size, id reg.Register) {
	c.IMULQ(size, id)
	c.ADDQ(items, id)
	c.PREFETCHT0(Mem{Base: id})
	c.PREFETCHT0(Mem{Base: id, Index: size, Scale: 1, Disp: -1})
}

// listUnlessZero writes i at the end of a list, and lengthens the list unless a
// and b are both zero. It overwrites a.
func listUnlessZero(c *build.Context, list, length reg.Register, i reg.GPVirtual, a, b reg.Register) {
	c.MOVB(i.As8(), Mem{Base: list, Index: length, Scale: 1})
	c.ORQ(b, a)
	c.CMPQ(a, U8(1)) // sets the carry for zero
	c.SBBQ(I8(-1), length)
}

func siftQuads(c *build.Context) {
	function(c, "siftAVX2", "func(keys, ids *uint32, n int, live *uint32, origins *uint8) int",
		"zeroes n IDs, copies the keys that are not empty, and returns how many those are.")
	keys, ids, live, origins := param(c, "keys"), param(c, "ids"), param(c, "live"), param(c, "origins")
	listed := c.GP64()
	c.XORQ(listed, listed)
	count(c, func(i reg.GPVirtual) {
		north, south, twice := c.GP64(), c.GP64(), c.GP64()
		c.MOVL(U32(0), Mem{Base: ids, Index: i, Scale: 4})
		c.MOVQ(Mem{Base: keys}, north)
		c.MOVQ(Mem{Base: keys, Disp: 8}, south)
		c.LEAQ(Mem{Base: listed, Index: listed, Scale: 1}, twice)
		c.MOVQ(north, Mem{Base: live, Index: twice, Scale: 8})
		c.MOVQ(south, Mem{Base: live, Index: twice, Scale: 8, Disp: 8})
		listUnlessZero(c, origins, listed, i, north, south)
		c.ADDQ(U8(16), keys)
	})
	c.Store(listed, c.ReturnIndex(0))
	c.RET()
}

func hashQuads(c *build.Context) {
	function(c, "hashQuadsAVX2", "func(keys *uint32, stride uintptr, hashes *uint64, n int, table *uint32, rows int)",
		"hashes n keys of 16 bytes with XXH64, and prefetches their rows.")
	keys, stride, hashes := param(c, "keys"), param(c, "stride"), param(c, "hashes")
	table, rows := param(c, "table"), param(c, "rows")
	constant := func(value uint64) reg.Register {
		r := c.GP64()
		c.MOVQ(U64(value), r)
		return r
	}
	prime1, prime2, prime3 := constant(0x9E3779B185EBCA87), constant(0xC2B2AE3D27D4EB4F), constant(0x165667B19E3779F9)
	prime4 := constant(0x85EBCA77C2B2AE63)
	count(c, func(i reg.GPVirtual) {
		h, t := c.GP64(), c.GP64()
		c.MOVQ(U64(0x27D4EB2F165667C5+16), h) // prime 5 and the length
		for word := range 2 {
			c.MOVQ(Mem{Base: keys, Disp: 8 * word}, t)
			c.IMULQ(prime2, t)
			c.ROLQ(U8(31), t)
			c.IMULQ(prime1, t)
			c.XORQ(t, h)
			c.ROLQ(U8(27), h)
			c.IMULQ(prime1, h)
			c.ADDQ(prime4, h)
		}
		fold := func(shift U8) {
			c.MOVQ(h, t)
			c.SHRQ(shift, t)
			c.XORQ(t, h)
		}
		fold(33)
		c.IMULQ(prime2, h)
		fold(29)
		c.IMULQ(prime3, h)
		fold(32)
		c.MOVQ(h, Mem{Base: hashes, Index: i, Scale: 8})
		home(c, h, rows)
		c.PREFETCHT0(Mem{Base: table, Index: h, Scale: 4})
		c.ADDQ(stride, keys)
	})
	c.RET()
}

func matchRows(c *build.Context) {
	function(c, "matchAVX2", "func(hashes *uint64, places, ids *uint32, n int, table *uint32, rows int, items *byte, size int)",
		"finds the candidate slot of n hashes, and prefetches the items that they name.")
	hashes, places, ids := param(c, "hashes"), param(c, "places"), param(c, "ids")
	table, rows, items, size := param(c, "table"), param(c, "rows"), param(c, "items"), param(c, "size")
	zero, ones := c.XMM(), c.XMM()
	c.VPXOR(zero, zero, zero)
	c.VPCMPEQB(zero, zero, ones)
	c.VPABSB(ones, ones)
	count(c, func(i reg.GPVirtual) {
		at, slot, tag, tags := c.GP64(), c.GP64(), c.XMM(), c.XMM()
		hash := Mem{Base: hashes, Index: i, Scale: 8}
		c.MOVQ(hash, at)
		home(c, at, rows)
		c.VPBROADCASTB(hash, tag)
		c.VPMAXUB(ones, tag, tag)

		row := Mem{Base: table, Index: at, Scale: 4}
		c.VMOVDQU(row, tags)
		c.VPCMPEQB(tags, tag, tag)
		c.VPCMPEQB(tags, zero, tags)
		c.VPOR(tags, tag, tag)
		c.VPMOVMSKB(tag, slot.As32())
		c.ORL(U32(1<<11), slot.As32())
		c.TZCNTL(slot.As32(), slot.As32())

		c.ADDQ(slot, at)
		c.MOVL(at.As32(), Mem{Base: places, Index: i, Scale: 4})
		c.PREFETCHT0(row.Offset(20)) // the next row, if this one may have overflowed
		c.MOVL(row.Offset(16), slot.As32())
		c.MOVL(slot.As32(), Mem{Base: ids, Index: i, Scale: 4})
		prefetchItem(c, items, size, slot)
	})
	c.RET()
}

func checkQuads(c *build.Context) {
	function(c, "checkAVX2", "func(nodes, keys, candidates *uint32, n int, origins *uint8, ids *uint32, misses *uint8) int",
		"writes out n candidates, and lists those that are not their key's node.")
	nodes, keys, candidates := param(c, "nodes"), param(c, "keys"), param(c, "candidates")
	origins, ids, misses := param(c, "origins"), param(c, "ids"), param(c, "misses")
	listed := c.GP64()
	c.XORQ(listed, listed)
	count(c, func(i reg.GPVirtual) {
		id, origin, north, south := c.GP64(), c.GP64(), c.GP64(), c.GP64()
		c.MOVL(Mem{Base: candidates, Index: i, Scale: 4}, id.As32())
		c.MOVBLZX(Mem{Base: origins, Index: i, Scale: 1}, origin.As32())
		c.MOVL(id.As32(), Mem{Base: ids, Index: origin, Scale: 4})

		c.LEAQ(Mem{Base: id, Index: id, Scale: 4}, id) // a node is five words
		c.MOVQ(Mem{Base: nodes, Index: id, Scale: 4}, north)
		c.MOVQ(Mem{Base: nodes, Index: id, Scale: 4, Disp: 8}, south)
		c.XORQ(Mem{Base: keys}, north)
		c.XORQ(Mem{Base: keys, Disp: 8}, south)
		listUnlessZero(c, misses, listed, i, north, south)
		c.ADDQ(U8(16), keys)
	})
	c.Store(listed, c.ReturnIndex(0))
	c.RET()
}

func prefetchItems(c *build.Context) {
	function(c, "prefetchAVX2", "func(ids *uint32, n int, items *byte, size int)", "prefetches n items.")
	ids, items, size := param(c, "ids"), param(c, "items"), param(c, "size")
	count(c, func(i reg.GPVirtual) {
		id := c.GP64()
		c.MOVL(Mem{Base: ids, Index: i, Scale: 4}, id.As32())
		prefetchItem(c, items, size, id)
	})
	c.RET()
}
