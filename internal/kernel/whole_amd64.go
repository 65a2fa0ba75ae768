//go:build !purego

package kernel

// This file is B3/S23 with AVX-512, which steps every row of every block.

import "github.com/hashlife/hashlife/canon"

// life512 steps a wide sheet at a time, and a few blocks that are left over one
// by one, in registers.
type life512 struct{ *wideSheet }

func (life512) clone() stepper { return life512{new(wideSheet)} }

func (l life512) step(dst, leaves []byte, blocks []canon.Quad, generations int, _ bool) {
	prefetchFirst(leaves, blocks)
	for ; len(blocks) >= wideLanes; blocks, dst = blocks[wideLanes:], dst[wideLanes*planeBytes:] {
		gatherWide(&l.wideSheet[0], &leaves[0], ids(blocks))
		prefetchFirst(leaves, blocks[wideLanes:])
		l.stepTo(dst, generations)
	}
	if len(blocks) >= wideLanes*3/4 { // a block by itself takes a third longer
		var padded [wideLanes]canon.Quad
		var results [wideLanes * planeBytes]byte
		copy(padded[:], blocks)
		gatherWide(&l.wideSheet[0], &leaves[0], ids(padded[:]))
		l.stepTo(results[:], generations)
		copy(dst, results[:])
		return
	}
	for i := range blocks {
		lifeAVX512(&dst[i*planeBytes], &leaves[0], ids(blocks[i:]), generations)
	}
}

func (s *wideSheet) stepTo(dst []byte, generations int) {
	lifeWide(&s[(16-generations)*wideLanes], 32+2*generations, generations)
	scatterWide(&dst[0], &s[0])
}

// ids returns the address of the first ID of blocks.
func ids(blocks []canon.Quad) *uint32 { return (*uint32)(&blocks[0][0]) }

// prefetchFirst starts loading a sheet's worth of blocks, if there are any.
func prefetchFirst(leaves []byte, blocks []canon.Quad) {
	if len(blocks) > 0 {
		prefetch(&leaves[0], planeBytes, ids(blocks), 4*min(len(blocks), wideLanes))
	}
}
