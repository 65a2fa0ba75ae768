// Package memo remembers RESULT, the future of a square's centre.
//
// A square of level k is 2^k cells wide. Influence moves one cell a generation,
// so the square alone decides its middle for up to 2^(k-2) generations:
//
//	. . . .
//	. # # .    # RESULT, a square of level k-1
//	. # # .    . margin, used up as time passes
//	. . . .
//
// The RESULT of that full step is kept with the square itself. Those of
// shorter steps are kept apart, by square and step, so changing the step
// throws nothing away. Forgetting a RESULT costs time and never changes an
// answer. Read package canon first; package gc decides what is forgotten.
//
// [Cache] is the same idea for anything else that is worth computing once.
package memo

import (
	"github.com/hashlife/hashlife/canon"
	"github.com/hashlife/hashlife/internal/inside"
	"github.com/hashlife/hashlife/internal/shelf"
)

// A Step names a length of time. Any value but Full stands for a shorter step,
// and means what the caller wants it to.
type Step uint64

// Full is the longest step that a square's level allows.
const Full Step = 0

// A Table holds the RESULTs of the squares in one store. Like the store, it is
// for one goroutine at a time.
type Table struct {
	door
	squares, entries *canon.Store
}

type door = inside.Door[shelf.Memory]

// New returns a table for the squares of a store, which can have only one. It
// shares the store's memory ceiling.
func New(squares *canon.Store) *Table {
	leaf, _ := (*inside.Of(squares)).Levels()
	t := &Table{squares: squares, entries: squares.Sibling(leaf, 1)}
	*inside.Of(&t.door) = shelf.Memory{Squares: *inside.Of(squares), Entries: *inside.Of(t.entries)}
	return t
}

// Clear clears the table together with its store.
func (t *Table) Clear() {
	t.squares.Clear()
	t.entries.Clear()
}

// A Sheet is the part of a table for one level and step. It deals in entries,
// which are IDs that stand for a square and the step. For the full step an
// entry is the square itself.
type Sheet struct {
	table *Table
	shelf *shelf.Shelf
	level int
	step  Step
}

// Sheet returns the RESULTs of a level above the leaves for one step.
func (t *Table) Sheet(level int, step Step) Sheet {
	if step == Full {
		return Sheet{t, inside.Of(t).Squares.Shelf(level), level, step}
	}
	return Sheet{t, inside.Of(t).Entries.Shelf(level), level, step}
}

// Square returns the square that an entry is about.
func (s Sheet) Square(entry canon.ID) canon.ID {
	if s.step == Full {
		return entry
	}
	return s.shelf.Quad(entry)[0]
}

// Tell records the RESULTs of claimed entries.
func (s Sheet) Tell(entries, results []canon.ID) {
	nodes, results := s.shelf.Nodes, results[:len(entries)]
	for i, entry := range entries {
		nodes[entry].SetNote(results[i])
	}
}

// Withdraw gives up the claims on those entries that have no RESULT yet.
func (s Sheet) Withdraw(entries []canon.ID) {
	for _, entry := range entries {
		if node := &s.shelf.Nodes[entry]; node.ReadNote() == shelf.Pending {
			node.SetNote(shelf.Blank)
		}
	}
}
