package gc

import (
	"github.com/hashlife/hashlife/canon"
	"github.com/hashlife/hashlife/internal/shelf"
)

// A square's worth starts as how lately it was wanted. It is also worth as much
// as any square that it is a quarter or the RESULT of. So keeping all squares
// from some worth up never leaves one without its parts.

// needed is the worth of the roots and their parts, and of nothing else.
const needed = 255

// appraise finds the worths. A square's quarters and its RESULT are always one
// level down, so one pass per level is enough.
func (s *sweep) appraise() {
	s.crew.Each(len(s.piles), func(i int) {
		p := s.piles[i]
		p.worths, p.before = p.Stamps(), p.Size()
		s.inParts(p, func(first int, worths []uint8) {
			if p.Date(first, first+len(worths)); i == 0 {
				clear(worths) // a leaf has no RESULT, so by itself it saves no work
			}
		})
	})
	for _, root := range s.roots {
		s.appraiseRoot(root)
	}
	for i := len(s.levels) - 1; i > 0; i-- {
		squares, entries, below := &s.levels[i].squares, &s.levels[i].entries, s.levels[i-1].squares.worths
		s.inParts(entries, func(first int, worths []uint8) {
			for j, worth := range worths {
				node := &entries.Nodes[first+j]
				raise(squares.worths, node.Quad[0], worth)
				raise(below, node.Note, min(worth, needed-1))
			}
		})
		s.inParts(squares, func(first int, worths []uint8) {
			for j, worth := range worths {
				node := &squares.Nodes[first+j]
				raise(below, node.Quad[0], worth)
				raise(below, node.Quad[1], worth)
				raise(below, node.Quad[2], worth)
				raise(below, node.Quad[3], worth)
				raise(below, node.Note, min(worth, needed-1))
			}
		})
	}
}

func (s *sweep) appraiseRoot(root Root) {
	i := root.Level - s.leaf
	squares, entries := &s.levels[i].squares, &s.levels[i].entries
	for _, id := range root.IDs {
		raise(squares.worths, id, needed)
	}
	for _, id := range root.Asked {
		raise(squares.worths, id, needed)
		raise(s.levels[i-1].squares.worths, squares.Note(id), needed)
	}
	for _, id := range root.Entries {
		raise(entries.worths, id, needed)
		raise(s.levels[i-1].squares.worths, entries.Note(id), needed)
	}
}

// raise makes a square worth at least so much. An unknown RESULT is passed over.
func raise(worths []uint8, id canon.ID, worth uint8) {
	if id < shelf.MaxID {
		worths[id] = uint8(max(uint32(worths[id]), uint32(worth))) // as bytes, max would branch
	}
}

// cutOff returns the least worth that there is room to keep, the bytes that
// the roots need, and the bytes of all that is kept.
func (s *sweep) cutOff(room int64) (least uint8, roots, kept int64) {
	var bytes [needed + 1]int64 // by worth
	for _, p := range s.piles {
		cost := p.Cost(1)
		s.inParts(p, func(_ int, worths []uint8) {
			for _, worth := range worths {
				bytes[worth] += cost
			}
		})
		bytes[p.worths[0]] -= cost // the empty square is free
	}
	least, roots, kept = needed, bytes[needed], bytes[needed]
	goal := roots + int64(float64(room-roots)*keptShare)
	for least > 1 && kept+bytes[least-1] <= goal {
		least--
		kept += bytes[least]
	}
	return least, roots, kept
}

// mark turns the worths into sets.
func (s *sweep) mark(least uint8) {
	s.crew.Each(len(s.piles), func(i int) {
		p := s.piles[i]
		p.kept, p.needed = shelf.NewSet(p.before), shelf.NewSet(p.before)
		s.inParts(p, func(first int, worths []uint8) {
			p.kept.AddWorthy(first, worths, least)
			p.needed.AddWorthy(first, worths, needed)
		})
		p.kept.Complete()
	})
}
