// Package canon keeps exactly one node for each distinct square of cells.
//
// A square of level k is 2^k cells wide. The smallest squares are leaves:
// blocks of bytes that this package never looks into. Every larger square is
// a [Quad] of four squares, one level down:
//
//	nw ne
//	sw se
//
// Each level has a bucket, which gives every distinct square an [ID]. So
// comparing two squares of any size is comparing two integers, and a pattern
// that repeats itself is stored once.
//
// Squares are added in batches, because a lookup is mostly a wait for memory
// and the waits of a batch overlap.
//
// Read this package first, then memo, which
// remembers the future of each square, and gc, which decides what to forget.
package canon

import (
	"context"

	"github.com/hashlife/hashlife/internal/arena"
	"github.com/hashlife/hashlife/internal/inside"
	"github.com/hashlife/hashlife/internal/shelf"
)

// An ID is an unsigned integer that names a square within its level. The zero
// ID is the empty square.
//
// Invariant: two IDs of one level are equal exactly when their squares hold
// the same cells. A sweep gives squares new IDs.
type ID = shelf.ID

// A Quad is an array of four IDs: the quarters nw, ne, sw and se of a square.
type Quad = shelf.Quad

// ErrFull reports that a store has reached its memory ceiling, or that a
// level has run out of IDs.
var ErrFull error = arena.ErrFull

// A Store is a bucket per level, under one memory ceiling. Any number of
// goroutines may read it at once, but one that changes it needs it to itself.
type Store struct {
	door
	levels levels
	writer *writer // made when first needed
}

type door = inside.Door[shelf.Store]

// NewStore returns an empty store whose leaves have the given level and size.
// It holds at most limit bytes, or any amount if limit is zero.
func NewStore(leafLevel, leafBytes int, limit int64) *Store {
	return newStore(leafLevel, leafBytes, arena.NewBudget(limit))
}

func newStore(leafLevel, leafBytes int, budget *arena.Budget) *Store {
	s := &Store{levels: levels{leafLevel: leafLevel, leafBytes: leafBytes, budget: budget}}
	*inside.Of(&s.door) = &s.levels
	return s
}

// Sibling returns an empty store that shares the memory ceiling of s.
func (s *Store) Sibling(leafLevel, leafBytes int) *Store {
	return newStore(leafLevel, leafBytes, s.levels.budget)
}

// Add sets ids[i] to the ID of keys[i], a square of the given level, and adds
// the squares that are new. The error can only be ErrFull.
func (s *Store) Add(level int, keys []Quad, ids []ID) error {
	return s.growing(level, len(keys), func(from, to int) bool { return s.writer.Add(level, keys[from:to], ids[from:to]) })
}

// AddLeaves is Add for leaves, which lie one after another in data.
func (s *Store) AddLeaves(data []byte, ids []ID) error {
	size := s.levels.leafBytes
	return s.growing(s.levels.leafLevel, len(data)/size, func(from, to int) bool {
		return s.writer.AddLeaves(data[from*size:to*size], ids[from:to])
	})
}

// growing adds n squares a part at a time, so that it never makes much room
// for squares that turn out to be known.
func (s *Store) growing(level, n int, add func(from, to int) bool) error {
	if s.writer == nil {
		s.writer = &writer{levels: &s.levels}
	}
	for from := 0; from < n; {
		if to := min(n, from+4*passWidth); add(from, to) {
			from = to
		} else if err := s.levels.bucket(level).Grow(context.Background(), to-from, nil); err != nil {
			return err
		}
	}
	return nil
}

// Find returns the ID of a square above the leaves, if it has one.
func (s *Store) Find(level int, q Quad) (ID, bool) {
	if q == (Quad{}) || level >= len(s.levels.buckets) {
		return 0, q == Quad{}
	}
	return s.levels.buckets[level].find(q)
}

// Quad returns the quarters of a square above the leaves.
func (s *Store) Quad(level int, id ID) Quad {
	if level >= len(s.levels.buckets) {
		return Quad{}
	}
	return s.levels.buckets[level].Quad(id)
}

// Leaf returns the bytes of a leaf. They must not be changed, and are valid
// until the store changes.
func (s *Store) Leaf(id ID) []byte {
	if s.levels.leafLevel >= len(s.levels.buckets) {
		return make([]byte, s.levels.leafBytes)
	}
	return s.levels.buckets[s.levels.leafLevel].Leaf(id)
}

// Size returns how many IDs of a level have been handed out, the empty
// square's among them. That may be slightly more than there are squares.
func (s *Store) Size(level int) int {
	if level >= len(s.levels.buckets) {
		return 1
	}
	return s.levels.buckets[level].Size()
}

// Clear forgets every square but the empty ones, and frees their memory. Much
// of that lies outside Go's heap, so clear a store before dropping it.
func (s *Store) Clear() {
	for _, b := range s.levels.buckets {
		if b != nil {
			b.clear()
		}
	}
}
