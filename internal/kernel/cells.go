package kernel

// This file steps leaves that have a byte per cell, by asking the rule.
//
// Two things make that quick. As in life.go, two blocks take turns, and a cell is
// left alone unless its neighbourhood differs from two generations before. And a
// pattern meets few of the neighbourhoods that its rule allows, so a small cache
// answers nearly every question in one load, whatever form the rule has.

import (
	"encoding/binary"
	"math/bits"

	"github.com/hashlife/hashlife/canon"
	"github.com/hashlife/hashlife/hashlife/rule"
	"github.com/hashlife/hashlife/internal/transition"
)

const (
	leafSide   = 1 << cellLevel
	leafCells  = leafSide * leafSide
	blockSide  = 2 * leafSide
	blockCells = blockSide * blockSide
	answerBits = 13
)

// A cellBlock is four leaves in reading order, and slack for whole-word loads.
type cellBlock [blockCells + 2*blockSide + 4]uint8

// A cellMask has a bit for each cell of a cellBlock.
type cellMask [blockCells / 64]uint64

// A neighbourhood holds each row of three cells in the low bytes of a uint32.
type neighbourhood struct {
	outer  uint64 // the rows above and below
	middle uint32
}

// An answer is a cached next state. The zero answer is right for every rule.
type answer struct {
	outer  uint64
	middle uint32
	next   uint8
}

type cellStepper struct {
	rule    *rule.Rule
	asked   neighbourhood          // has the bits of the cells that the rule reads
	centres [leafSide / 2]cellMask // the result's cells, with each width of margin
	answers *[1 << answerBits]answer
}

func newCellStepper(r *rule.Rule) stepper {
	s := cellStepper{rule: r, asked: neighbourhood{0x00ffffff_00ffffff, 0x00ffffff}}
	if d := transition.Of(r).Diagram; d != nil && len(d.Order) == 5 {
		s.asked.outer = 0x0000ff00_0000ff00
	}
	for margin := range s.centres {
		first, end := leafSide/2-margin, blockSide-leafSide/2+margin
		for y := first; y < end; y++ {
			s.centres[margin][y*blockSide/64] |= (1<<end - 1<<first) << (y * blockSide % 64)
		}
	}
	return s.clone()
}

func (s cellStepper) clone() stepper {
	s.answers = new([1 << answerBits]answer)
	return &s
}

func (s *cellStepper) step(dst, leaves []byte, blocks []canon.Quad, generations int, _ bool) {
	var one, other cellBlock
	for i, q := range blocks {
		now, next := &one, &other
		now.load(leaves, q)
		*next = *now
		changed := now.occupied()
		for margin := generations - 1; margin >= 0; margin-- {
			for w, due := range changed.spread() {
				changed[w] = s.stepCells(next, now, 64*w, due&s.centres[margin][w])
			}
			now, next = next, now
		}
		now.storeCentre(dst[i*leafCells:])
	}
}

// stepCells steps the cells of due, which has a bit for each cell from first on.
// It returns those that it changed in next.
func (s *cellStepper) stepCells(next, now *cellBlock, first int, due uint64) (changed uint64) {
	for ; due != 0; due &= due - 1 {
		nw := uint(first+bits.TrailingZeros64(due)-blockSide-1) % blockCells
		row := func(dy uint) uint32 { return binary.LittleEndian.Uint32(now[nw+dy*blockSide:][:4]) }
		n := neighbourhood{(uint64(row(0)) | uint64(row(2))<<32) & s.asked.outer, row(1) & s.asked.middle}
		a := &s.answers[(n.outer*0x9e3779b97f4a7c15+uint64(n.middle)*0xc2b2ae3d27d4eb4f)>>(64-answerBits)]
		if a.outer != n.outer || a.middle != n.middle {
			*a = answer{n.outer, n.middle, s.ask(n)}
		}
		cell := &next[nw+blockSide+1]
		changed |= due & -due & -uint64(bit(*cell != a.next))
		*cell = a.next
	}
	return changed
}

func (s *cellStepper) ask(n neighbourhood) uint8 {
	var cells [9]uint8
	for y, row := range [3]uint32{uint32(n.outer), n.middle, uint32(n.outer >> 32)} {
		cells[3*y], cells[3*y+1], cells[3*y+2] = uint8(row), uint8(row>>8), uint8(row>>16)
	}
	return s.rule.Next(cells, false)
}

type leafRow = [leafSide]uint8

func (b *cellBlock) load(leaves []byte, q canon.Quad) {
	for i, id := range q {
		leaf := (*[leafCells]uint8)(leaves[int(id)*leafCells:])
		corner := b[i/2*leafSide*blockSide+i%2*leafSide:]
		for y := range leafSide {
			*(*leafRow)(corner[y*blockSide:]) = leafRow(leaf[y*leafSide:])
		}
	}
}

func (b *cellBlock) storeCentre(leaf []byte) {
	for y := range leafSide {
		*(*leafRow)(leaf[y*leafSide:]) = leafRow(b[(leafSide/2+y)*blockSide+leafSide/2:])
	}
}

// occupied returns the cells that are not in state 0.
func (b *cellBlock) occupied() (m cellMask) {
	const low7 = 0x7f7f7f7f7f7f7f7f
	for i := 0; i < blockCells; i += 8 {
		cells := binary.LittleEndian.Uint64(b[i:])
		tops := (cells&low7 + low7 | cells) &^ low7            // the top bit of each byte that is not 0
		m[i/64] |= tops * 0x0002040810204081 >> 56 << (i % 64) // those eight bits, side by side
	}
	return m
}

// spread returns the cells of m and their neighbours. It is not exact in the
// first and last columns, which are never stepped.
func (m *cellMask) spread() (out cellMask) {
	for w, cells := range m {
		cells |= cells<<1 | cells>>1
		out[w] |= cells | cells<<blockSide | cells>>blockSide
		if w > 0 {
			out[w-1] |= cells << (64 - blockSide)
		}
		if w+1 < len(out) {
			out[w+1] |= cells >> (64 - blockSide)
		}
	}
	return out
}
