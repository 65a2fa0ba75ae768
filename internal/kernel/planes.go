package kernel

import (
	"slices"

	"github.com/hashlife/hashlife/canon"
	"github.com/hashlife/hashlife/hashlife/rule"
	"github.com/hashlife/hashlife/internal/cpu"
	"github.com/hashlife/hashlife/internal/transition"
)

// planeStepper steps any rule whose leaves are bit planes. It packs the due
// bands of a strip into tiles, and runs the rule's circuit on those.
type planeStepper struct {
	*strip
	gates      [2][]gate // from even and from odd generations
	alternates bool
	board      []uint64
}

func newPlaneStepper(r *rule.Rule, level cpu.Level) stepper {
	s := planeStepper{strip: newStrip(level, ShapeOf(r).Planes), alternates: r.Alternates()}
	even, evenWords := compile(r, &transition.Of(r).Even)
	odd, oddWords := even, evenWords
	if s.alternates {
		odd, oddWords = compile(r, &transition.Of(r).Odd)
	}
	s.gates, s.board = [2][]gate{even, odd}, make([]uint64, max(evenWords, oddWords))
	for i := range tileWords {
		s.board[int(always)*tileWords+i] = ^uint64(0)
	}
	return &s
}

func (s *planeStepper) clone() stepper {
	return &planeStepper{newStrip(s.level, len(s.now)), s.gates, s.alternates, slices.Clone(s.board)}
}

func (s *planeStepper) step(dst, leaves []byte, blocks []canon.Quad, generations int, odd bool) {
	s.each(dst, blocks, func([]uint8) {
		s.load(leaves)
		s.advance(generations, bit(odd))
	})
}

func (s *planeStepper) advance(generations, parity int) {
	for generation := range generations {
		margin := generations - 1 - generation
		due := s.due(1, margin)
		// That a row stood still under one of two rules says nothing of the other.
		if generation > 0 || !s.alternates {
			clear(s.changed[:])
		}
		for bands := range slices.Chunk(due, tileWords/bandRows) {
			for p, now := range s.now {
				now.send(s.level, s.port(p), bands)
			}
			runGates(s.level, s.board, s.gates[(parity+generation)%2])
			for p, next := range s.next {
				next.receive(s.level, s.port(p), bands, s.changes(), centre(margin))
			}
		}
		s.now, s.next = s.next, s.now
	}
}

func (s *planeStepper) port(plane int) *port { return (*port)(s.board[portAt(plane):]) }
