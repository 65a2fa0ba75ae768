package shelf

import (
	"context"

	"github.com/hashlife/hashlife/internal/arena"
)

// This file is what canon and memo do for the project's own packages, beyond
// what they promise to users. Package inside leads to it.

// A Store is the inside of a canon.Store.
type Store interface {
	// Shelf returns the shelf of a level. Opening a new one needs the store to
	// itself, and costs next to nothing until it grows.
	Shelf(level int) *Shelf
	// Levels returns the level of the leaves and the highest opened so far.
	Levels() (leaf, top int)
	// Budget returns the account behind the memory ceiling.
	Budget() *arena.Budget
	// Bytes returns the part of it that this store takes.
	Bytes() int64
	NewWriter() Writer
}

// A Keeper sizes a shelf together with the table that leads to its squares.
type Keeper interface {
	// Grow lets the shelf take at least n more squares, and many more if the
	// ceiling allows. The error is arena.ErrFull or the context's.
	Grow(ctx context.Context, n int, crew Crew) error
	// Resize gives it memory for n squares in all, or for those it has if that
	// is more. Nothing can be added until Grow, even after an error.
	Resize(n int) error
	// Cost returns about how many bytes n squares take.
	Cost(n int) int64
}

// A Writer adds squares to a store on behalf of one goroutine.
type Writer interface {
	// Add is canon.Store.Add, except that it reports false if the shelf fills
	// up. Make room, and call it again.
	Add(level int, keys []Quad, ids []ID) bool
	AddLeaves(data []byte, ids []ID) bool
	// Share says whether other writers are at work on the same store.
	Share(shared bool)
	// Counts returns how many squares were offered, and how many were new.
	Counts() (lookups, added uint64)
}

// A Memory is the inside of a memo.Table.
type Memory struct {
	Squares Store
	// Entries has a node for each square and shorter step that was asked
	// about. Its first quarter is the square.
	Entries Store
	Crew    Crew // for sweeps
}
