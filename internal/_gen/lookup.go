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
	hashQuads(c)
	matchRows(c)
	checkQuads(c)
	prefetchItems(c)
}

// param loads an argument into a register of its own.
func param(c *build.Context, name string) reg.Register { return c.Load(c.Param(name), c.GP64()) }

// count repeats body for i from 0 up to the argument n, which is not 0.
func count(c *build.Context, body func(i reg.Register)) {
	n, i := param(c, "n"), c.GP64()
	c.XORQ(i, i)
	c.Label("loop")
	body(i)
	c.INCQ(i)
	c.CMPQ(i, n)
	c.JB(LabelRef("loop"))
}

// homeSlot turns a 32-bit hash into the index of the first slot of its row.
func homeSlot(c *build.Context, hash, rows reg.Register) {
	c.IMULQ(rows, hash)
	c.SHRQ(U8(32), hash)
	c.SHLQ(U8(3), hash)
}

// prefetchItem fetches both ends of an item, which may lie across two cache lines.
func prefetchItem(c *build.Context, items, size, id reg.Register) {
	c.IMULQ(size, id)
	c.ADDQ(items, id)
	c.PREFETCHT0(Mem{Base: id})
	c.PREFETCHT0(Mem{Base: id, Index: size, Scale: 1, Disp: -1})
}

func hashQuads(c *build.Context) {
	function(c, "hashQuadsAVX2", "func(keys *uint32, hashes *uint32, n int, slots *uint64, rows int)",
		"hashes n keys of 16 bytes with XXH64, and prefetches their rows.")
	keys, hashes, slots, rows := param(c, "keys"), param(c, "hashes"), param(c, "slots"), param(c, "rows")
	constant := func(value uint64) reg.Register {
		r := c.GP64()
		c.MOVQ(U64(value), r)
		return r
	}
	prime1, prime2, prime3 := constant(0x9E3779B185EBCA87), constant(0xC2B2AE3D27D4EB4F), constant(0x165667B19E3779F9)
	prime4 := constant(0x85EBCA77C2B2AE63)
	count(c, func(i reg.Register) {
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
		for _, round := range []struct {
			shift U8
			prime reg.Register
		}{{33, prime2}, {29, prime3}} {
			c.MOVQ(h, t)
			c.SHRQ(round.shift, t)
			c.XORQ(t, h)
			c.IMULQ(round.prime, h)
		}
		c.SHRQ(U8(32), h) // XXH64's last step changes only the half that is dropped here
		c.ORQ(U8(1), h)
		c.MOVL(h.As32(), Mem{Base: hashes, Index: i, Scale: 4})
		homeSlot(c, h, rows)
		c.PREFETCHT0(Mem{Base: slots, Index: h, Scale: 8})
		c.ADDQ(U8(16), keys)
	})
	c.RET()
}

func matchRows(c *build.Context) {
	function(c, "matchAVX2", "func(hashes, places, ids *uint32, n int, slots *uint64, rows int, items *byte, size int)",
		"finds the candidate slot of n hashes, and prefetches the items that they name.")
	hashes, places, ids := param(c, "hashes"), param(c, "places"), param(c, "ids")
	slots, rows, items, size := param(c, "slots"), param(c, "rows"), param(c, "items"), param(c, "size")
	zero := c.YMM()
	c.VPXOR(zero, zero, zero)
	count(c, func(i reg.Register) {
		at, first, wanted, stored := c.GP64(), c.GP64(), c.YMM(), c.YMM()
		c.MOVL(Mem{Base: hashes, Index: i, Scale: 4}, at.As32())
		c.VPBROADCASTD(Mem{Base: hashes, Index: i, Scale: 4}, wanted)
		homeSlot(c, at, rows)

		// Gather the row's eight hashes, in order, and compare them all at once.
		row := Mem{Base: slots, Index: at, Scale: 8}
		c.VMOVDQU(row, stored)
		c.VSHUFPS(U8(0b11_01_11_01), row.Offset(32), stored, stored)
		c.VPERMQ(U8(0b11_01_10_00), stored, stored)
		c.VPCMPEQD(stored, wanted, wanted)
		c.VPCMPEQD(stored, zero, stored)
		c.VPOR(stored, wanted, wanted)
		c.VMOVMSKPS(wanted, first.As32())
		c.ORL(U32(1<<7), first.As32())
		c.TZCNTL(first.As32(), first.As32())

		c.ADDQ(first, at)
		c.MOVL(at.As32(), Mem{Base: places, Index: i, Scale: 4})
		c.PREFETCHT0(row.Offset(8)) // the next row, if this one may have overflowed
		c.MOVL(row, first.As32())
		c.MOVL(first.As32(), Mem{Base: ids, Index: i, Scale: 4})
		prefetchItem(c, items, size, first)
	})
	c.VZEROUPPER()
	c.RET()
}

func checkQuads(c *build.Context) {
	function(c, "checkAVX2", "func(keys, ids *uint32, n int, nodes *uint32, misses *uint8) int",
		"lists the keys that are not those of their candidate nodes, and returns how many.")
	keys, ids, nodes, misses := param(c, "keys"), param(c, "ids"), param(c, "nodes"), param(c, "misses")
	found, zero := c.GP64(), c.GP64()
	c.XORQ(found, found)
	c.XORQ(zero, zero)
	count(c, func(i reg.Register) {
		id, north, south, either := c.GP64(), c.GP64(), c.GP64(), c.GP64()
		c.MOVQ(Mem{Base: keys}, north)
		c.MOVQ(Mem{Base: keys, Disp: 8}, south)
		c.MOVL(Mem{Base: ids, Index: i, Scale: 4}, id.As32())
		c.MOVQ(north, either)
		c.ORQ(south, either)
		c.CMOVQEQ(zero, id) // the empty square is in no table
		c.MOVL(id.As32(), Mem{Base: ids, Index: i, Scale: 4})

		c.LEAQ(Mem{Base: id, Index: id, Scale: 4}, id) // a node is five words
		c.XORQ(Mem{Base: nodes, Index: id, Scale: 4}, north)
		c.XORQ(Mem{Base: nodes, Index: id, Scale: 4, Disp: 8}, south)
		c.MOVB(i.(reg.GPVirtual).As8(), Mem{Base: misses, Index: found, Scale: 1})
		c.ORQ(south, north)
		c.NEGQ(north) // sets the carry unless it is zero
		c.ADCQ(zero, found)
		c.ADDQ(U8(16), keys)
	})
	c.Store(found, c.ReturnIndex(0))
	c.RET()
}

func prefetchItems(c *build.Context) {
	function(c, "prefetchAVX2", "func(ids *uint32, n int, items *byte, size int)", "prefetches n items.")
	ids, items, size := param(c, "ids"), param(c, "items"), param(c, "size")
	count(c, func(i reg.Register) {
		id := c.GP64()
		c.MOVL(Mem{Base: ids, Index: i, Scale: 4}, id.As32())
		prefetchItem(c, items, size, id)
	})
	c.RET()
}
