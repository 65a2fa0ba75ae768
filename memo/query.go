package memo

import (
	"slices"

	"github.com/hashlife/hashlife/canon"
)

// A Query asks for the RESULTs of a batch of squares:
//
//  1. Fill Squares. For a shorter step, call Enter.
//  2. Claim the entries that nobody knows or is working on.
//  3. Compute their RESULTs and [Sheet.Tell] them.
//  4. Collect until it reports true, since others may hold claims too.
//
// Claims remove the duplicates within a batch and between goroutines. If two
// goroutines claim one entry at the same instant, both tell the same RESULT.
// A query can be used again, and keeps its memory.
type Query struct {
	Squares []canon.ID
	// Entries has the entry of each square if the step is a shorter one.
	Entries []canon.ID
	// Results has the RESULT of each square. Those that are not yet known are
	// canon.MaxID or above.
	Results []canon.ID

	open []int32 // the indexes of the results not yet known
	keys []canon.Quad
}

// Enter finds or adds the entries of the squares, with a writer for the
// table's store of entries. Like [canon.Writer.Add], it reports false if it
// needs more room.
func (q *Query) Enter(s Sheet, w *canon.Writer) bool {
	q.keys = resized(q.keys, len(q.Squares))
	for i, id := range q.Squares {
		q.keys[i] = canon.Quad{id, canon.ID(s.step) * min(id, 1)} // the empty square stays empty
	}
	q.Entries = resized(q.Entries, len(q.Squares))
	if !w.Add(s.level, q.keys, q.Entries) {
		q.Entries = q.Entries[:0]
		return false
	}
	return true
}

// Claim fills in the known results. It returns the entries that the caller
// must now compute, each once, in the memory of buffer.
func (q *Query) Claim(s Sheet, buffer []canon.ID) []canon.ID {
	entries := q.entries(s)
	q.Results = resized(q.Results, len(entries))
	s.bucket.Notes(entries, q.Results)
	s.bucket.Touch(entries)
	open, n := resized(q.open, len(entries)), 0
	for i, result := range q.Results {
		open[n] = int32(i)
		n += int(result / canon.MaxID) // no branch: hits and misses come at random
	}
	q.open = open[:n]

	claimed, n := resized(buffer, n), 0
	for _, i := range q.open {
		if entry := entries[i]; s.bucket.Note(entry) == unknown {
			s.bucket.SetNote(entry, pending)
			claimed[n] = entry
			n++
		}
	}
	return claimed[:n]
}

// Collect fills in results told since, and reports whether all are now known.
func (q *Query) Collect(s Sheet) bool {
	entries := q.entries(s)
	for n := len(q.open); n > 0; n-- {
		i := q.open[n-1]
		if q.Results[i] = canon.ID(s.bucket.Note(entries[i])); q.Results[i] >= canon.MaxID {
			q.open = q.open[:n]
			return false
		}
	}
	q.open = q.open[:0]
	return true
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

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
