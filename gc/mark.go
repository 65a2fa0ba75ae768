package gc

import (
	"github.com/hashlife/hashlife/canon"
)

// A policy says what survives besides the roots and their parts.
type policy struct {
	results bool    // the RESULT of every survivor
	recent  float64 // this share of each level, the newest squares
}

// policies run from the most generous to the meanest.
var policies = []policy{{true, 0.125}, {true, 0}, {false, 0}}

// A census is what survives under one policy.
type census struct {
	squares, entries []marks // by level
	bytes            int64
}

// mark takes a census. A square's quarters and its RESULT are always one
// level down, so one pass per level, from the top, finds everything.
func (s *sweep) mark(p policy) census {
	c := census{squares: make([]marks, s.top+1), entries: make([]marks, s.top+1)}
	for level := s.leaf; level <= s.top; level++ {
		c.squares[level] = newMarks(s.squares.Bucket(level))
		c.entries[level] = newMarks(s.entries.Bucket(level))
	}
	for _, root := range s.roots {
		s.markRoot(&c, root)
	}
	for level := s.top; level > s.leaf; level-- {
		squares, entries := s.squares.Bucket(level), s.entries.Bucket(level)
		here, below := &c.squares[level], &c.squares[level-1]
		for id := squares.Size() - int(p.recent*float64(squares.Size())); id < squares.Size(); id++ {
			here.add(canon.ID(id))
		}
		for id := range here.all {
			for _, quarter := range squares.Quad(id) {
				below.add(quarter)
			}
			if p.results {
				markResult(below, squares, id)
			}
		}
		for id := canon.ID(1); p.results && int(id) < entries.Size(); id++ {
			if square := entries.Quad(id)[0]; square != 0 && here.has(square) {
				c.entries[level].add(id)
				markResult(below, entries, id)
			}
		}
	}
	for level := s.leaf; level <= s.top; level++ {
		c.bytes += s.squares.Bucket(level).Cost(c.squares[level].count() - 1)
		c.bytes += s.entries.Bucket(level).Cost(c.entries[level].count() - 1)
	}
	return c
}

func (s *sweep) markRoot(c *census, root Root) {
	here := &c.squares[root.Level]
	for _, quad := range root.Quads {
		for _, id := range quad {
			here.add(id)
		}
	}
	for _, id := range root.IDs {
		if id < canon.MaxID {
			here.add(id)
		}
	}
	for _, id := range root.Asked {
		here.add(id)
		markResult(&c.squares[root.Level-1], s.squares.Bucket(root.Level), id)
	}
	for _, id := range root.Entries {
		entries := s.entries.Bucket(root.Level)
		c.entries[root.Level].add(id)
		here.add(entries.Quad(id)[0])
		markResult(&c.squares[root.Level-1], entries, id)
	}
}

func markResult(below *marks, b *canon.Bucket, id canon.ID) {
	if result := canon.ID(b.Note(id)); result < canon.MaxID {
		below.add(result)
	}
}
