// Package gc decides what is forgotten when memory runs short.
//
// A sweep marks what the roots lead to, from the largest squares down. While
// there is room it also marks the squares that were wanted most lately, and
// their RESULTs. Then it slides the survivors of each level together, so what it
// frees is whole pages, which any level can have next.
//
// Sliding gives squares new IDs. The sweep rewrites the roots in place, and
// any other ID that the caller still holds is meaningless afterwards. With its
// work in progress among the roots, a caller can sweep in the middle of a step.
package gc

import (
	"context"

	"github.com/hashlife/hashlife/canon"
	"github.com/hashlife/hashlife/internal/inside"
	"github.com/hashlife/hashlife/internal/shelf"
	"github.com/hashlife/hashlife/memo"
)

// A Root is some IDs of one level that must survive. No two roots may share
// memory, or it would be renumbered twice.
type Root struct {
	Level   int
	IDs     []canon.ID // squares, or the Results of a query, known or not
	Asked   []canon.ID // squares that keep their RESULT of the full step
	Entries []canon.ID // entries of shorter steps, which keep their RESULT
}

// A Report says what a sweep found.
type Report struct {
	Room   int64 // the bytes that it was to fit the table and its squares in
	Needed int64 // those that the roots alone need
}

// The shares of the room that the roots leave.
const (
	keptShare  = 0.55 // goes to the squares most worth keeping
	dealtShare = 0.75 // of the rest is dealt out at once; buckets may ask for the remainder
)

// part is how many squares a sweep handles between looks at its context.
var part = 1 << 16

// A pile is a shelf that is being swept.
type pile struct {
	*shelf.Shelf
	worths []uint8
	kept   shelf.Set
	needed shelf.Set // by the roots
	before int       // its size
}

// A level is the squares of one size, and the entries about them.
type level struct{ squares, entries pile }

// A sweep is one call of Sweep.
type sweep struct {
	ctx    context.Context
	crew   shelf.Crew
	roots  []Root
	leaf   int
	levels []level // from the leaves up
	piles  []*pile
}

// Sweep frees squares and RESULTs until all that draws on the table's memory
// ceiling fits in about size bytes, with room to go on working. If the roots
// alone need more than that, they get just what they need.
//
// If the context ends first, Sweep returns its error promptly. The roots are
// whole then too, but it may have forgotten everything else, or nothing.
func Sweep(ctx context.Context, table *memo.Table, roots []Root, size int64) (Report, error) {
	m := inside.Of(table)
	leaf, top := m.Squares.Levels()
	for _, root := range roots {
		top = max(top, root.Level) // an empty root may be above every open level
	}
	s := sweep{ctx: ctx, crew: m.Crew, roots: roots, leaf: leaf, levels: make([]level, max(top+1-leaf, 1))}
	for i := range s.levels {
		l := &s.levels[i]
		l.squares.Shelf, l.entries.Shelf = m.Squares.Shelf(leaf+i), m.Entries.Shelf(leaf+i)
		s.piles = append(s.piles, &l.squares, &l.entries)
	}
	room := size - (m.Squares.Budget().Used() - m.Squares.Bytes() - m.Entries.Bytes())

	s.appraise()
	least, needed, kept := s.cutOff(room)
	if s.mark(least); ctx.Err() != nil {
		return Report{Room: room}, ctx.Err()
	}
	if err := s.compact(); err != nil {
		return Report{room, needed}, err
	}
	s.refill(int64(float64(room-kept) * dealtShare))
	return Report{room, needed}, nil
}

// inParts goes through a pile in order, unless the context ends.
func (s *sweep) inParts(p *pile, visit func(first int, worths []uint8)) {
	for first := 0; first < len(p.worths) && s.ctx.Err() == nil; first += part {
		visit(first, p.worths[first:min(first+part, len(p.worths))])
	}
}

// refill deals out spare bytes. A bucket's garbage shows how fast it fills, so
// if each gets room in proportion, all are full at about the same time.
func (s *sweep) refill(spare int64) {
	total := int64(1)
	for _, p := range s.piles {
		total += p.Cost(p.before - p.Size())
	}
	scale := min(max(float64(spare)/float64(total), 0), 2)
	resize := func(p *pile) error {
		return p.Resize(min(p.Size()+int(float64(p.before-p.Size())*scale), int(shelf.MaxID)))
	}
	var refused []*pile
	for _, p := range s.piles {
		if resize(p) != nil {
			refused = append(refused, p)
		}
	}
	for _, p := range refused { // others have shrunk since
		_ = resize(p) // if there is still no room, it will ask when it is used
	}
}
