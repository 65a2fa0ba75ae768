package kernel

// This file steps leaves of bit planes with a circuit.
//
// A circuit costs several times what Life does, so it is run only on the rows
// that need it. As in life.go, two copies of a block take turns, and a row is
// left alone unless it, or one beside it, differs from two generations before.
// The rows that are left are covered with bands of four, and the bands of a
// whole group of blocks are packed into tiles.

import (
	"math/bits"
	"slices"

	"github.com/hashlife/hashlife/canon"
	"github.com/hashlife/hashlife/hashlife/rule"
	"github.com/hashlife/hashlife/internal/cpu"
	"github.com/hashlife/hashlife/internal/transition"
)

const (
	groupBlocks = 32
	groupRows   = 64 * groupBlocks
	bandRows    = 4
)

// A group is one plane of several blocks, one below the other.
type group [groupRows]uint64

func (g *group) block(i int) *block { return (*block)(g[64*i:]) }

// planeStepper steps any rule whose leaves are bit planes.
type planeStepper struct {
	level      cpu.Level
	gates      [2][]gate // from even and from odd generations
	alternates bool

	board     []uint64
	now, next []group                      // by plane
	bands     [groupRows / bandRows]uint32 // the first row of each
	changed   [groupBlocks]uint64          // bit y is for row y
}

func newPlaneStepper(r *rule.Rule, level cpu.Level) stepper {
	s := planeStepper{level: level, alternates: r.Alternates(), now: make([]group, ShapeOf(r).Planes)}
	even, evenWords := compile(r, &transition.Of(r).Even)
	odd, oddWords := even, evenWords
	if s.alternates {
		odd, oddWords = compile(r, &transition.Of(r).Odd)
	}
	s.gates, s.board = [2][]gate{even, odd}, make([]uint64, max(evenWords, oddWords))
	for i := range tileWords {
		s.board[int(always)*tileWords+i] = ^uint64(0)
	}
	s.next = slices.Clone(s.now)
	return &s
}

func (s *planeStepper) clone() stepper {
	return &planeStepper{
		level: s.level, gates: s.gates, alternates: s.alternates,
		board: slices.Clone(s.board), now: make([]group, len(s.now)), next: make([]group, len(s.now)),
	}
}

func (s *planeStepper) step(dst, leaves []byte, blocks []canon.Quad, generations int, odd bool) {
	stride := len(s.now) * planeBytes
	for some := range slices.Chunk(blocks, groupBlocks) {
		clear(s.changed[:])
		for p := range s.now {
			prefetchFirst(leaves[p*planeBytes:], stride, some, groupBlocks)
			for i := range some {
				s.changed[i] |= start(s.level, s.now[p].block(i), s.next[p].block(i), leaves[p*planeBytes:], stride, &some[i], centre(generations))
			}
		}
		s.advance(len(some), generations, bit(odd))
		for i := range some {
			for p := range s.now {
				s.now[p].block(i).storeCentre(dst)
				dst = dst[planeBytes:]
			}
		}
	}
}

// advance steps the first blocks of the group.
func (s *planeStepper) advance(blocks, generations, parity int) {
	for generation := range generations {
		wanted := centre(generations - 1 - generation)
		due := s.cover(blocks, wanted)
		// That a row stood still under one of two rules says nothing of the other.
		if generation > 0 || !s.alternates {
			clear(s.changed[:])
		}
		for bands := range slices.Chunk(due, tileWords/bandRows) {
			for p := range s.now {
				s.now[p].send(s.level, s.port(p), bands)
			}
			runGates(s.level, s.board, s.gates[(parity+generation)%2])
			for p := range s.now {
				s.next[p].receive(s.level, s.port(p), bands, wanted, &s.changed)
			}
		}
		s.now, s.next = s.next, s.now
	}
}

// cover returns bands over those wanted rows of the first blocks that have
// changed, or lie beside one that has. The blocks give a band each in turn,
// since no processor can guess how many one of them needs.
func (s *planeStepper) cover(blocks int, wanted uint64) []uint32 {
	var rows [groupBlocks]uint64 // still to cover, for each block that has any
	var tops [groupBlocks]uint32
	var open, n uint
	for i, changed := range s.changed[:blocks] {
		due := (changed<<1 | changed | changed>>1) & wanted
		rows[open%groupBlocks], tops[open%groupBlocks] = due, uint32(64*i)
		open += uint(bit(due != 0))
	}
	for open > 0 {
		turn := rows[:open]
		open = 0
		for i, due := range turn {
			y, top := bits.TrailingZeros64(due), tops[i]
			s.bands[n%uint(len(s.bands))] = top + uint32(min(y, 63-bandRows)) // stay inside the block
			n++
			due &^= (1<<bandRows - 1) << (y & 63)
			rows[open%groupBlocks], tops[open%groupBlocks] = due, top
			open += uint(bit(due != 0))
		}
	}
	return s.bands[:n]
}

func (s *planeStepper) port(plane int) *port { return (*port)(s.board[portAt(plane):]) }

// startGeneric loads both copies of a block, and returns a mask of the rows that
// have a cell in the given columns.
func startGeneric(now, next *block, plane []byte, stride int, q *canon.Quad, columns uint64) uint64 {
	now.load(plane, stride, *q)
	*next = *now
	return now.occupied(columns)
}

type band = [bandRows]uint64

// sendGeneric copies bands to a circuit, and again from a row higher and lower.
func (g *group) sendGeneric(to *port, bands []uint32) {
	for i, y := range bands {
		rows, out := g[y-1:][:bandRows+2], to[i*bandRows:][:2*tileWords+bandRows]
		*(*band)(out), *(*band)(out[tileWords:]), *(*band)(out[2*tileWords:]) = band(rows), band(rows[1:]), band(rows[2:])
	}
}

// receiveGeneric copies bands from a circuit, and marks the rows that this
// changes in the given columns.
func (g *group) receiveGeneric(from *port, bands []uint32, columns uint64, changed *[groupBlocks]uint64) {
	for i, y := range bands {
		old, rows := (*band)(g[y:]), (*band)(from[3*tileWords+i*bandRows:])
		differs := func(j int) uint64 { return uint64(bit((old[j]^rows[j])&columns != 0)) << j }
		changed[y/64] |= (differs(0) | differs(1) | differs(2) | differs(3)) << (y % 64)
		*old = *rows
	}
}
