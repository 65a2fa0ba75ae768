// Package canon keeps exactly one node for each distinct square of cells.
//
// A square of level k is 2^k cells wide. The smallest squares are leaves:
// blocks of bytes that this package never looks into. Every larger square is
// a [Quad] of four squares, one level down:
//
//	nw ne
//	sw se
//
// Each level has a [Bucket], which gives every distinct square an [ID]. So
// comparing two squares of any size is comparing two integers, and a pattern
// that repeats itself is stored once.
//
// Squares are added in batches, because a lookup is mostly a wait for memory
// and the waits of a batch overlap. How they are stored, how big a batch should
// be, and when a bucket is full are no part of what this package promises.
//
// Read this package first, then memo, which
// remembers the future of each square, and gc, which decides what to forget.
package canon

import "github.com/hashlife/hashlife/internal/arena"

// An ID names a square within its level. The zero ID is the empty square.
//
// Invariant: two IDs of one level are equal exactly when their squares hold
// the same cells. [Bucket.Compact] gives squares new IDs.
type ID uint32

// MaxID is above every ID.
const MaxID ID = 1 << 31

// A Quad is the four quarters of a square, in reading order: nw, ne, sw, se.
type Quad [4]ID

func (q *Quad) north() uint64 { return uint64(q[0]) | uint64(q[1])<<32 }
func (q *Quad) south() uint64 { return uint64(q[2]) | uint64(q[3])<<32 }
func (q *Quad) isEmpty() bool { return q.north()|q.south() == 0 }

// ErrFull reports that a store has reached its memory ceiling, or that a
// level has run out of IDs.
var ErrFull = arena.ErrFull

// A Store is a bucket per level, under one memory ceiling.
//
// Any number of goroutines may read squares, and add them through a [Writer]
// each. Whatever opens, grows, compacts or clears a bucket needs the store to
// itself.
type Store struct {
	account
	writer               *Writer // for Add and AddLeaves; made when first needed
	leafLevel, leafBytes int
	emptyLeafHash        uint64
	buckets              []*Bucket // by level; nil until opened
}

type account = arena.Account

// NewStore returns an empty store whose leaves have the given level and size.
// It holds at most limit bytes, or any amount if limit is zero.
func NewStore(leafLevel, leafBytes int, limit int64) *Store {
	return newStore(leafLevel, leafBytes, arena.NewBudget(limit))
}

func newStore(leafLevel, leafBytes int, budget *arena.Budget) *Store {
	empty := hashLeaf(make([]byte, leafBytes))
	return &Store{leafLevel: leafLevel, leafBytes: leafBytes, emptyLeafHash: empty, account: arena.NewAccount(budget)}
}

// Sibling returns an empty store that shares the memory ceiling of s.
func (s *Store) Sibling(leafLevel, leafBytes int) *Store {
	return newStore(leafLevel, leafBytes, arena.BudgetOf(s))
}

// Levels returns the level of the leaves and the highest level opened so far.
func (s *Store) Levels() (leaf, top int) { return s.leafLevel, len(s.buckets) - 1 }

// Bucket returns the bucket of a level. A new one holds just the empty square,
// and costs next to nothing until it grows.
func (s *Store) Bucket(level int) *Bucket {
	if level >= len(s.buckets) {
		s.open(level)
	}
	return s.buckets[level]
}

func (s *Store) open(top int) {
	for level := len(s.buckets); level <= top; level++ {
		var b *Bucket
		switch {
		case level == s.leafLevel:
			b = newBucket(arena.BudgetOf(s), s.leafBytes)
		case level > s.leafLevel:
			b = newBucket(arena.BudgetOf(s), 0)
		}
		s.buckets = append(s.buckets, b)
	}
}

// Bytes returns the memory that the store's own buckets take.
func (s *Store) Bytes() (sum int64) {
	for _, b := range s.buckets {
		if b != nil {
			sum += int64(b.memory.Bytes() + b.table.Bytes() + b.stamps.Bytes())
		}
	}
	return sum
}

// Add sets ids[i] to the ID of keys[i], a square of the given level, and adds
// the squares that are new. It needs the store to itself, and grows it as
// necessary. The error can only be ErrFull.
func (s *Store) Add(level int, keys []Quad, ids []ID) error {
	return s.growing(level, len(keys), func(from, to int) bool { return s.writer.Add(level, keys[from:to], ids[from:to]) })
}

// AddLeaves is Add for leaves, which lie one after another in data.
func (s *Store) AddLeaves(data []byte, ids []ID) error {
	return s.growing(s.leafLevel, len(data)/s.leafBytes, func(from, to int) bool {
		return s.writer.AddLeaves(data[from*s.leafBytes:to*s.leafBytes], ids[from:to])
	})
}

// growing adds n squares a part at a time, so that it never makes much room
// for squares that turn out to be known.
func (s *Store) growing(level, n int, add func(from, to int) bool) error {
	if s.writer == nil {
		s.writer = s.NewWriter()
	}
	for from := 0; from < n; {
		if to := min(n, from+4*passWidth); add(from, to) {
			from = to
		} else if err := s.Bucket(level).Grow(to-from, nil); err != nil {
			return err
		}
	}
	return nil
}

// Clear forgets every square but the empty ones, and frees their memory. Much
// of that lies outside Go's heap, so clear a store before dropping it.
func (s *Store) Clear() {
	for _, b := range s.buckets {
		if b != nil {
			b.clear()
		}
	}
}
