//go:build !purego

package kernel

// This file joins the generated assembly to the rest of the package.

import (
	"github.com/hashlife/hashlife/canon"
	"github.com/hashlife/hashlife/internal/cpu"
)

func newLife(level cpu.Level) stepper {
	switch level {
	case cpu.AVX512:
		return life512{}
	case cpu.AVX2:
		return life256{new(sheet)}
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

// life512 steps one block at a time, all in registers.
type life512 struct{}

func (l life512) clone() stepper { return l }

func (life512) step(dst, leaves []byte, blocks []canon.Quad, generations int, _ bool) {
	prefetchFirst(leaves, planeBytes, blocks, 2)
	for i := range blocks {
		prefetchFirst(leaves, planeBytes, blocks[min(i+2, len(blocks)):], 1)
		lifeAVX512(&dst[i*planeBytes], &leaves[0], ids(blocks[i:]), generations)
	}
}

// life256 steps a sheet at a time. The sheet is on the heap to be aligned.
type life256 struct{ *sheet }

func (life256) clone() stepper { return life256{new(sheet)} }

func (l life256) step(dst, leaves []byte, blocks []canon.Quad, generations int, _ bool) {
	for len(blocks) > 0 {
		some := firstSheet(blocks)
		blocks = blocks[len(some):]
		l.gather(cpu.AVX2, leaves, planeBytes, some)
		prefetchFirst(leaves, planeBytes, blocks, lanes)
		first, end := sheetRows(len(some), generations)
		lifeAVX2(&l.sheet[first*lanes], end-first, generations)
		l.scatter(cpu.AVX2, dst, planeBytes, len(some))
		dst = dst[len(some)*planeBytes:]
	}
}

func (s *sheet) gather(level cpu.Level, plane []byte, stride int, blocks []canon.Quad) {
	switch {
	case level == cpu.Generic:
		s.gatherGeneric(plane, stride, blocks)
	case len(blocks) == 4:
		gather4(&s[0], &plane[0], stride, ids(blocks))
	case len(blocks) == 2:
		gather2(&s[0], &plane[0], stride, ids(blocks))
	default:
		gather1(&s[0], &plane[0], stride, ids(blocks))
	}
}

func (s *sheet) scatter(level cpu.Level, plane []byte, stride, blocks int) {
	switch {
	case level == cpu.Generic:
		s.scatterGeneric(plane, stride, blocks)
	case blocks == 4:
		scatter4(&plane[0], stride, &s[0])
	case blocks == 2:
		scatter2(&plane[0], stride, &s[0])
	default:
		scatter1(&plane[0], stride, &s[0])
	}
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
