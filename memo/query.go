package memo

import (
	"github.com/hashlife/hashlife/canon"
	"github.com/hashlife/hashlife/internal/arena"
	"github.com/hashlife/hashlife/internal/inside"
	"github.com/hashlife/hashlife/internal/shelf"
)

// A Query asks for the RESULTs of a batch of squares:
//
//  1. Fill Squares.
//  2. Claim the entries that nobody knows or is working on.
//  3. Compute their RESULTs and [Sheet.Tell] them.
//  4. Collect until it reports true, since other queries may hold claims too.
//
// Claims remove the duplicates within a batch and between queries. A query can
// be used again, and keeps its memory.
type Query struct {
	Squares []canon.ID
	// Entries has the entry of each square if the step is a shorter one.
	Entries []canon.ID
	// Results has the RESULT of each square, once Collect has reported true.
	Results []canon.ID

	writerDoor
	open []uint32 // the indexes of the results not yet known
	keys []canon.Quad
}

// With a writer for the store of entries, queries can work at the same time. If
// two claim one entry at the same instant, both tell the same RESULT.
type writerDoor = inside.Door[shelf.Writer]

// Claim fills in the known results. It returns the entries that the caller
// must now compute, each once, in the memory of buffer. The error can only be
// canon.ErrFull.
func (q *Query) Claim(s Sheet, buffer []canon.ID) ([]canon.ID, error) {
	if s.step != Full {
		if err := q.enter(s); err != nil {
			return buffer[:0], err
		}
	}
	entries := q.entries(s)
	q.Results, q.open = arena.Resized(q.Results, len(entries)), arena.Resized(q.open, len(entries))
	q.open = q.open[:s.shelf.Notes(entries, q.Results, q.open)]
	s.shelf.Touch(entries)

	buffer = arena.Resized(buffer, len(q.open))
	return buffer[:s.shelf.Claim(entries, q.open, buffer)], nil
}

// enter finds or adds the entries of the squares.
func (q *Query) enter(s Sheet) (err error) {
	q.keys, q.Entries = arena.Resized(q.keys, len(q.Squares)), arena.Resized(q.Entries, len(q.Squares))
	for i, id := range q.Squares {
		live := min(id, 1) // the empty square stays empty; any other has the step beside it, in two words
		shelf.Join(&q.keys[i], id, canon.ID(s.step)*live, canon.ID(s.step>>32)*live, 0)
	}
	if w := *inside.Of(&q.writerDoor); w == nil {
		err = s.table.entries.Add(s.level, q.keys, q.Entries)
	} else if !w.Add(s.level, q.keys, q.Entries) {
		err = canon.ErrFull
	}
	if err != nil {
		q.Entries = q.Entries[:0]
	}
	return err
}

// Collect fills in results told since, and reports whether all are now known.
func (q *Query) Collect(s Sheet) bool {
	q.open = q.open[:s.shelf.Reread(q.entries(s), q.open, q.Results)]
	return len(q.open) == 0
}

// Reset empties the query.
func (q *Query) Reset() {
	q.Squares, q.Entries, q.Results = q.Squares[:0], q.Entries[:0], q.Results[:0]
}

func (q *Query) entries(s Sheet) []canon.ID {
	if s.step == Full {
		return q.Squares
	}
	return q.Entries
}
