// Package shelf is how squares lie in memory, which no public package promises.
//
// A shelf holds the squares of one level, in the order of their IDs. Package
// canon fills it and finds squares on it, memo writes a note beside each, and
// gc slides the survivors together.
package shelf

import (
	"cmp"
	"context"
	"sync/atomic"
	"unsafe"

	"github.com/hashlife/hashlife/internal/arena"
)

// An ID is a square's index on its shelf. The empty square comes first.
type ID uint32

// MaxID is above every ID.
const MaxID ID = 1 << 31

// UsualDepth is the highest level of a usual tree. A deep one may have thousands
// more, so each of those counts against the memory ceiling.
const UsualDepth = 64

// A Quad is the four quarters of a square, in reading order: nw, ne, sw, se.
type Quad [4]ID

// A Node is a square above the leaves. It holds no pointers, so it can live
// outside Go's heap. The note lies beside the quad because whoever finds a
// node wants its note next.
type Node struct {
	Quad Quad
	Note ID // an ID one level down, or a value from MaxID up
}

// ReadNote returns the note, which other goroutines may be setting.
func (n *Node) ReadNote() ID { return ID(atomic.LoadUint32((*uint32)(&n.Note))) }

// SetNote changes the note. A goroutine that reads the new note also sees the
// squares that were added before it was set.
func (n *Node) SetNote(note ID) { publish((*uint32)(&n.Note), uint32(note)) }

// NodeBytes is the size of a Node. The assembly relies on it.
const NodeBytes = 20

var _ [NodeBytes]byte = [unsafe.Sizeof(Node{})]byte{}

// A note is a RESULT, or one of these. The empty square's is zero.
const (
	Blank   = ^ID(0)    // as on a new square
	Pending = Blank - 1 // claimed by someone who will tell the RESULT
)

// A Shelf holds the squares of one level.
//
// Any number of goroutines may read it, and add to it through a [Writer] each.
// Whatever resizes or compacts it needs it to itself.
type Shelf struct {
	Nodes     []Node // above the leaves
	Leaves    []byte // or else the leaves, one after another
	LeafBytes int    // zero above the leaves
	Keeper

	// Capacity is how many IDs there is room for. It is zero while canon's
	// table is out of date, so that nothing can be added.
	Capacity int
	// Epoch changes whenever squares may have new IDs, on this shelf or any other of
	// its store. Writers then drop their leases, and package stream its caches.
	Epoch int

	survivors int                // the size after the last compaction, or zero
	stale     int                // free IDs below this may still hold old squares
	stamps    arena.Array[uint8] // see recency.go
	memory    arena.Array[byte]  // behind Nodes or Leaves

	// Taken counts the IDs handed out, the empty square's included. Writers take
	// them a few at a time, and one that is still unspent reads as an empty square.
	Taken atomic.Int64
}

// Size returns the number of IDs in use: all those below it.
func (s *Shelf) Size() int { return int(s.Taken.Load()) }

// Quad returns the quarters of a square above the leaves.
func (s *Shelf) Quad(id ID) Quad { return s.Nodes[id].Quad }

// Leaf returns the bytes of a leaf.
func (s *Shelf) Leaf(id ID) []byte { return s.Leaves[int(id)*s.LeafBytes:][:s.LeafBytes] }

// Note returns the note of a square above the leaves.
func (s *Shelf) Note(id ID) ID { return s.Nodes[id].ReadNote() }

// ItemBytes is the size of one square.
func (s *Shelf) ItemBytes() int {
	if s.LeafBytes > 0 {
		return s.LeafBytes
	}
	return NodeBytes
}

// Items returns the squares as bytes.
func (s *Shelf) Items() []byte {
	if s.LeafBytes > 0 {
		return s.Leaves
	}
	return unsafe.Slice((*byte)(unsafe.Pointer(&s.Nodes[0])), len(s.Nodes)*NodeBytes)
}

// Room returns how many squares the shelf has memory for.
func (s *Shelf) Room() int {
	return min(len(s.memory.Items)/s.ItemBytes(), len(s.stamps.Items), int(MaxID))
}

// Bytes returns the memory that the shelf takes.
func (s *Shelf) Bytes() int { return s.memory.Bytes() + s.stamps.Bytes() }

// Waste returns what some bytes on this shelf take on top.
func (s *Shelf) Waste(bytes int) int { return s.memory.Waste(bytes) }

// Fit gives the shelf memory for n squares, which is no fewer than it holds.
func (s *Shelf) Fit(budget *arena.Budget, n int) error {
	s.Capacity = 0
	if err := s.memory.Resize(budget, n*s.ItemBytes()); err != nil {
		return err
	}
	if s.LeafBytes > 0 {
		s.Leaves = s.memory.Items
	} else {
		s.Nodes = unsafe.Slice((*Node)(unsafe.Pointer(&s.memory.Items[0])), len(s.memory.Items)/NodeBytes)
	}
	return s.stamps.Resize(budget, n)
}

// Empty leaves just the empty square on the shelf, and frees its memory.
func (s *Shelf) Empty(budget *arena.Budget) {
	s.memory.Free(budget)
	s.stamps.Free(budget)
	s.Nodes, s.Leaves, s.stamps.Items = make([]Node, 1), make([]byte, s.LeafBytes), make([]uint8, 1)
	s.Cut(1)
	s.survivors, s.stale = 0, 0
}

// Cut takes back the IDs from n up. What they held stays in memory until [Shelf.Wipe].
func (s *Shelf) Cut(n int) {
	s.stale = max(s.stale, s.Size())
	s.Taken.Store(int64(n))
	s.survivors, s.Capacity = n, 0
	s.Epoch++
}

// Wipe makes the free IDs read as empty squares again.
func (s *Shelf) Wipe(ctx context.Context, crew Crew) error {
	first := s.Size()
	if s.stale <= first {
		return nil
	}
	wipe := func(bytes []byte, size int) error {
		stale := bytes[first*size : min(s.stale*size, len(bytes))]
		return crew.Share(ctx, len(stale), 1<<20, func(from, to int) { clear(stale[from:to]) })
	}
	err := cmp.Or(wipe(s.memory.Items, s.ItemBytes()), wipe(s.stamps.Items, 1))
	if err == nil {
		s.stale = 0
	}
	return err
}
