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
	s.slide(func(p *pile) *shelf.Set {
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
		moved := shelf.NewSet(p.Size())
		for id := range p.needed.Between(0, p.before) {
			moved.Add(p.kept.Rank(id))
		}
		moved.Complete()
		p.kept = moved
	})
	s.slide(func(p *pile) *shelf.Set { return &p.kept })
	return s.ctx.Err()
}

// slide moves squares to their ranks among those kept. For each part of a
// pile, it asks which to move.
func (s *sweep) slide(which func(*pile) *shelf.Set) {
	s.crew.Each(len(s.piles), func(i int) {
		p, here, below := s.piles[i], &s.levels[i/2].squares.kept, &s.levels[max(i/2-1, 0)].squares.kept
		for first := 0; first < p.Size(); first += part {
			for id := range which(p).Between(first, first+part) {
				to := p.kept.Rank(id)
				p.worths[to] = shelf.Older(p.worths[id])
				if p.LeafBytes > 0 {
					copy(p.Leaf(to), p.Leaf(id))
					continue
				}
				old, node := &p.Nodes[id], &p.Nodes[to]
				if node.Note = rankNote(below, old.Note); p == &s.levels[i/2].entries {
					shelf.Join(&node.Quad, here.Rank(old.Quad[0]), old.Quad[1], old.Quad[2], 0)
				} else {
					shelf.Join(&node.Quad, below.Rank(old.Quad[0]), below.Rank(old.Quad[1]), below.Rank(old.Quad[2]), below.Rank(old.Quad[3]))
				}
			}
		}
		p.Cut(p.kept.Len())
	})
	for _, root := range s.roots {
		l := &s.levels[root.Level-s.leaf]
		for i, id := range root.IDs {
			root.IDs[i] = rankNote(&l.squares.kept, id)
		}
		for i, id := range root.Asked {
			root.Asked[i] = l.squares.kept.Rank(id)
		}
		for i, id := range root.Entries {
			root.Entries[i] = l.entries.kept.Rank(id)
		}
	}
}

// rankNote renumbers a RESULT, or forgets it if its square does not survive.
func rankNote(kept *shelf.Set, note shelf.ID) shelf.ID {
	switch {
	case note >= shelf.MaxID:
		return note
	case kept.Has(note):
		return kept.Rank(note)
	default:
		return shelf.Blank
	}
}
