//go:build !purego

package kernel

// This file joins the generated assembly to the rest of the package.

import (
	"slices"

	"github.com/hashlife/hashlife/canon"
	"github.com/hashlife/hashlife/internal/cpu"
)

func newLife(level cpu.Level) stepper {
	switch level {
	case cpu.AVX512:
		return life512{new(wideSheet)}
	case cpu.AVX2:
		return life256{}.clone()
	}
	return lifeGeneric{}
}

// ids returns the address of the first ID of blocks.
func ids(blocks []canon.Quad) *uint32 { return (*uint32)(&blocks[0][0]) }

// prefetchFirst starts loading a plane of the first few blocks, if there are any.
func prefetchFirst(plane []byte, stride int, blocks []canon.Quad, few int) {
	if len(blocks) > 0 {
		prefetch(&plane[0], stride, ids(blocks), 4*min(len(blocks), few))
	}
}

// life512 steps a wide sheet at a time, and a few blocks that are left over one
// by one, in registers.
type life512 struct{ *wideSheet }

func (life512) clone() stepper { return life512{new(wideSheet)} }

func (l life512) step(dst, leaves []byte, blocks []canon.Quad, generations int, _ bool) {
	prefetchFirst(leaves, planeBytes, blocks, wideLanes)
	for ; len(blocks) >= wideLanes; blocks, dst = blocks[wideLanes:], dst[wideLanes*planeBytes:] {
		gatherWide(&l.wideSheet[0], &leaves[0], ids(blocks))
		prefetchFirst(leaves, planeBytes, blocks[wideLanes:], wideLanes)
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
	first, end := sheetRows(lanes, generations)
	lifeWide(&s[first*wideLanes], end-first, generations)
	scatterWide(&dst[0], &s[0])
}

// life256 steps a sheet at a time. The sheet is on the heap to be aligned.
type life256 struct {
	*sheet
	*plan
}

func (life256) clone() stepper { return life256{new(sheet), new(plan)} }

func (l life256) step(dst, leaves []byte, blocks []canon.Quad, generations int, _ bool) {
	for batch := range slices.Chunk(blocks, mostPlanned) {
		l.make(batch)
		blocks, order := l.blocks, l.order
		for _, n := range l.sizes {
			l.gather(leaves, blocks[:n])
			blocks = blocks[n:]
			prefetchFirst(leaves, planeBytes, blocks, int(n))
			first, end := sheetRows(int(n), generations)
			lifeAVX2(&l.sheet[first*lanes], end-first, generations)
			l.scatter(dst, order[:n])
			order = order[n:]
		}
		dst = dst[len(batch)*planeBytes:]
	}
}

func (s *sheet) gather(leaves []byte, blocks []canon.Quad) {
	switch len(blocks) {
	case 1:
		gather1(&s[0], &leaves[0], ids(blocks))
	case 2:
		gather2(&s[0], &leaves[0], ids(blocks))
	default:
		gather4(&s[0], &leaves[0], ids(blocks))
		for i := lanes; i < len(blocks); i += lanes {
			gatherSouth(&s[32*i], &leaves[0], ids(blocks[i:]))
		}
	}
}

func (s *sheet) scatter(dst []byte, places []uint32) {
	switch len(places) {
	case 1:
		scatter1(&dst[0], &s[0], &places[0])
	case 2:
		scatter2(&dst[0], &s[0], &places[0])
	default:
		for i := 0; i < len(places); i += lanes {
			scatter4(&dst[0], &s[32*i], &places[i])
		}
	}
}

func start(level cpu.Level, now, next *block, plane []byte, stride int, q *canon.Quad, columns uint64) uint64 {
	if level == cpu.Generic {
		return startGeneric(now, next, plane, stride, q, columns)
	}
	return startAVX2(&now[0], &next[0], &plane[0], stride, (*uint32)(&q[0]), columns)
}

func (g *group) send(level cpu.Level, to *port, bands []uint32) {
	if level == cpu.Generic {
		g.sendGeneric(to, bands)
		return
	}
	sendAVX2(&g[0], &to[0], &bands[0], len(bands))
}

func (g *group) receive(level cpu.Level, from *port, bands []uint32, columns uint64, changed *[groupBlocks]uint64) {
	if level == cpu.Generic {
		g.receiveGeneric(from, bands, columns, changed)
		return
	}
	receiveAVX2(&g[0], &from[0], &bands[0], len(bands), columns, &changed[0])
}

func runGates(level cpu.Level, board []uint64, gates []gate) {
	switch level {
	case cpu.AVX512:
		gatesAVX512(&board[0], &gates[0].op, len(gates))
	case cpu.AVX2:
		gatesAVX2(&board[0], &gates[0].op, len(gates))
	default:
		gatesGeneric(board, gates)
	}
}
