package gc

import (
	"sync/atomic"

	"github.com/hashlife/hashlife/internal/shelf"
)

// compact slides the survivors together, and renumbers all that names them.
//
// It cannot stop half way, with some squares renumbered and some not. So if the
// context ends, it goes on with just the squares that the roots need, which
// leaves gaps, and then closes those with a second slide of the same few.
func (s *sweep) compact() error {
	var gaps atomic.Bool
	s.slide(func(p *pile) *marks {
		if s.ctx.Err() == nil {
			return &p.kept
		}
		gaps.Store(true)
		return &p.needed
	})
	if !gaps.Load() {
		return nil
	}
	s.crew.Each(len(s.piles), func(i int) {
		p := s.piles[i]
		moved := newMarks(p.Size())
		for id := range p.needed.between(0, p.before) {
			moved.add(p.kept.rank(id))
		}
		moved.count()
		p.kept = moved
	})
	s.slide(func(p *pile) *marks { return &p.kept })
	return s.ctx.Err()
}

// slide moves squares to their ranks among those kept. For each part of a
// pile, it asks which to move.
func (s *sweep) slide(which func(*pile) *marks) {
	s.crew.Each(len(s.piles), func(i int) {
		p, here, below := s.piles[i], &s.levels[i/2].squares.kept, &s.levels[max(i/2-1, 0)].squares.kept
		for first := 0; first < p.Size(); first += part {
			for id := range which(p).between(first, first+part) {
				to := p.kept.rank(id)
				p.worths[to] = shelf.Older(p.worths[id])
				if p.LeafBytes > 0 {
					copy(p.Leaf(to), p.Leaf(id))
					continue
				}
				old, node := &p.Nodes[id], &p.Nodes[to]
				if node.Note = below.rankNote(old.Note); p == &s.levels[i/2].entries {
					shelf.Join(&node.Quad, here.rank(old.Quad[0]), old.Quad[1], 0, 0)
				} else {
					shelf.Join(&node.Quad, below.rank(old.Quad[0]), below.rank(old.Quad[1]), below.rank(old.Quad[2]), below.rank(old.Quad[3]))
				}
			}
		}
		p.Cut(p.kept.size())
	})
	for _, root := range s.roots {
		l := &s.levels[root.Level-s.leaf]
		for i, id := range root.IDs {
			root.IDs[i] = l.squares.kept.rankNote(id)
		}
		for i, id := range root.Asked {
			root.Asked[i] = l.squares.kept.rank(id)
		}
		for i, id := range root.Entries {
			root.Entries[i] = l.entries.kept.rank(id)
		}
	}
}
