package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The constants of XXH64.
const (
	prime1 = 0x9E3779B185EBCA87
	prime2 = 0xC2B2AE3D27D4EB4F
	prime3 = 0x165667B19E3779F9
	prime4 = 0x85EBCA77C2B2AE63
	prime5 = 0x27D4EB2F165667C5
)

// aim is canon's hashQuad and table.probe, with a key in each lane. It also
// fetches the rows. In a loop of their own, prefetches come faster than memory can
// take them, and AMD's cores then drop many.
func aim(v vectors, name string) {
	function(v.Context, name, "func(keys *uint32, n int, probes *uint64, table *uint32, homes int)",
		"hashes n keys to the start of their rows, and prefetches those. It writes eight probes at a time.")
	keys, n, probes := param(v.Context, "keys"), param(v.Context, "n"), param(v.Context, "probes")
	table, homes := param(v.Context, "table"), v.fresh()
	v.VPBROADCASTQ(NewParamAddr("homes", 32), homes)
	k := constants{v, name, map[uint64]Mem{}}

	// A hash is one long chain. AVX2 takes so many instructions for it that the
	// processor would not see as far as the next, so two are woven together.
	type chain struct{ north, south, h, live reg.VecVirtual }
	chains := make([]chain, 64/v.bytes)
	weave := func(stages ...func(c *chain)) {
		for _, stage := range stages {
			for i := range chains {
				stage(&chains[i])
			}
		}
	}
	v.Label("keys")
	for i := range chains {
		c := &chains[i]
		c.north, c.south = k.loadKeys(keys, n, i*v.bytes/8)
		c.live = v.or(c.north, c.south)
	}
	weave(
		func(c *chain) { c.north = k.times(c.north, prime2) },
		func(c *chain) { c.north = k.times(v.rotate(c.north, 31), prime1) },
		func(c *chain) { c.south = k.times(c.south, prime2) },
		func(c *chain) { c.h = k.times(v.rotate(v.xor(k.all(prime5+16), c.north), 27), prime1) }, // 16 is the length
		func(c *chain) { c.south = k.times(v.rotate(c.south, 31), prime1) },
		func(c *chain) { c.h = k.times(v.rotate(v.xor(c.south, v.add(k.all(prime4), c.h)), 27), prime1) },
		func(c *chain) { c.h = v.add(k.all(prime4), c.h) },
		func(c *chain) { c.h = k.avalanche(c.h, 33, prime2) },
		func(c *chain) { c.h = k.avalanche(c.h, 29, prime3) },
	)
	for i, c := range chains {
		high := v.right(c.h, 32)
		tag := v.and(k.all(0xff<<32), v.left(v.xor(high, c.h), 32))
		v.VPMAXUB(k.all(1<<32), tag, tag)
		probe := v.or(tag, v.left(v.add(k.all(1), v.right(v.product(homes, high), 32)), 4))
		if v.wide() {
			live := v.K()
			v.VPTESTMQ(c.live, c.live, live)
			v.VMOVDQA64_Z(probe, live, probe)
		} else {
			v.VPCMPEQQ(k.all(0), c.live, c.live)
			v.VPERMQ(U8(0b11_01_10_00), v.andNot(probe, c.live), probe) // see loadKeys
		}
		v.move(probe, Mem{Base: probes, Disp: i * v.bytes})
	}

	// The prefetches are a turn behind, so that they need not wait for the hashes.
	fetchBehind := func(fetch hint) {
		for i := range 8 {
			fetchRow(v.Context, fetch, Mem{Base: probes, Disp: 8 * (i - 8)}, table)
		}
	}
	v.CMPQ(probes, NewParamAddr("probes", 16))
	v.JEQ(LabelRef("next"))
	fetchBehind(v.PREFETCHT1)
	v.Label("next")
	v.ADDQ(U8(8*8), probes)
	v.SUBQ(I32(-8*16), keys)
	v.SUBQ(U8(8), n)
	v.JG(LabelRef("keys"))
	fetchBehind(v.PREFETCHT0)
	v.VZEROUPPER()
	v.RET()
}

// hashLeaves is XXH64 for eight leaves at a time. With AVX2 it would be no
// faster than the library.
func hashLeaves(v vectors) {
	const name, stripe = "hashLeavesAVX512", 32
	function(v.Context, name, "func(leaves *byte, size int, hashes *uint64)", "hashes eight leaves, whose size is a multiple of 32.")
	leaves, size, hashes := param(v.Context, "leaves"), param(v.Context, "size"), param(v.Context, "hashes")
	k := constants{v, name, map[uint64]Mem{}}
	round := func(word reg.VecVirtual, sum Op) reg.VecVirtual {
		return k.times(v.rotate(v.add(sum, k.times(word, prime2)), 31), prime1)
	}

	// A register has the four running sums of two leaves.
	seeds := k.lanes("seeds", func(lane int) uint64 {
		return []uint64{(prime1 + prime2) % (1 << 64), prime2, 0, 1<<64 - prime1}[lane%4]
	})
	sums := []reg.VecVirtual{v.load(seeds), v.load(seeds), v.load(seeds), v.load(seeds)}
	end, pair := v.GP64(), v.GP64()
	v.LEAQ(Mem{Base: leaves, Index: size, Scale: 1}, end)
	v.Label("stripe")
	v.MOVQ(leaves, pair)
	for _, sum := range sums {
		words := v.ZMM()
		v.VMOVDQU(Mem{Base: pair}, words.AsY())
		v.VINSERTI64X4(U8(1), Mem{Base: pair, Index: size, Scale: 1}, words, words)
		v.LEAQ(Mem{Base: pair, Index: size, Scale: 2}, pair)
		v.move(round(words, sum), sum)
	}
	v.ADDQ(U8(stripe), leaves)
	v.CMPQ(leaves, end)
	v.JB(LabelRef("stripe"))

	// Now it gets one sum of each leaf.
	even, odd := k.evenAndOdd()
	for range 2 {
		sums = []reg.VecVirtual{v.pick(even, sums[:2]), v.pick(even, sums[2:]), v.pick(odd, sums[:2]), v.pick(odd, sums[2:])}
	}
	h := v.add(v.add(v.rotate(sums[0], 1), v.rotate(sums[1], 7)), v.add(v.rotate(sums[2], 12), v.rotate(sums[3], 18)))
	for _, sum := range sums {
		h = v.add(k.all(prime4), k.times(v.xor(round(sum, k.all(0)), h), prime1))
	}
	length := v.ZMM()
	v.VPBROADCASTQ(size, length)
	h = k.avalanche(k.avalanche(v.add(length, h), 33, prime2), 29, prime3)
	v.move(v.xor(v.right(h, 32), h), Mem{Base: hashes})
	v.VZEROUPPER()
	v.RET()
}

func (k constants) avalanche(h reg.VecVirtual, shift U8, prime uint64) reg.VecVirtual {
	return k.times(k.xor(k.right(h, shift), h), prime)
}

// loadKeys returns the halves of the keys from first on, and reads none from n on. With
// AVX2 the middle two lanes are swapped.
func (k constants) loadKeys(keys, n reg.Register, first int) (north, south reg.VecVirtual) {
	left := k.fresh()
	if k.wide() {
		k.VPBROADCASTQ(n, left)
	} else {
		k.VMOVQ(n, left.AsX())
		k.VPBROADCASTQ(left.AsX(), left)
	}
	var loaded [2]reg.VecVirtual
	for i := range loaded {
		loaded[i] = k.fresh()
		key := k.lanes(fmt.Sprint("key", first+i), func(lane int) uint64 { return uint64(first + i*k.bytes/16 + lane/2) })
		if from := (Mem{Base: keys, Disp: 16*first + i*k.bytes}); k.wide() {
			wanted := k.K()
			k.VPCMPGTQ(key, left, wanted)
			k.VMOVDQU64_Z(from, wanted, loaded[i])
		} else {
			k.VPCMPGTQ(key, left, loaded[i])
			k.VPMASKMOVQ(from, loaded[i], loaded[i])
		}
	}
	if !k.wide() {
		north, south = k.fresh(), k.fresh()
		k.VPUNPCKLQDQ(loaded[1], loaded[0], north)
		k.VPUNPCKHQDQ(loaded[1], loaded[0], south)
		return north, south
	}
	even, odd := k.evenAndOdd()
	return k.pick(even, loaded[:]), k.pick(odd, loaded[:])
}

// times multiplies each lane by a constant. AVX2 has only 32-bit factors.
func (k constants) times(a reg.VecVirtual, factor uint64) reg.VecVirtual {
	if k.wide() {
		out := k.fresh()
		k.VPXORQ(out, out, out) // some Intel cores wait for the old value
		k.VPMULLQ(k.all(factor), a, out)
		return out
	}
	cross := k.add(k.product(k.all(factor>>32), a), k.product(k.all(factor), k.right(a, 32)))
	return k.add(k.left(cross, 32), k.product(k.all(factor), a))
}
