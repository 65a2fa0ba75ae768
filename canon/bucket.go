package canon

import (
	"sync/atomic"
	"unsafe"

	"github.com/hashlife/hashlife/internal/arena"
)

// A node holds no pointers, so it can live outside Go's heap. The note lies
// beside the key because whoever finds a node wants its note next.
type node struct {
	quad Quad
	note uint32
}

const nodeBytes = 20

var _ [nodeBytes]byte = [unsafe.Sizeof(node{})]byte{}

// Blank is the note of a new square. The empty square's note is zero.
const Blank = ^uint32(0)

// A Bucket holds the squares of one level: an arena in which an ID is an
// index, and a table that leads from a square back to its ID.
type Bucket struct {
	nodes     []node // the arena of a level above the leaves
	leaves    []byte // or that of the leaves
	leafBytes int    // zero above the leaves
	table     table

	// capacity is how many IDs there is room for. It is zero while the table
	// is out of date, so that nothing can be added.
	capacity  int
	epoch     int // changes when the IDs handed to writers are taken back
	survivors int // the size after the last compaction, or zero
	stamps    arena.Array[uint8]
	memory    arena.Array[byte] // behind nodes or leaves
	dirtyRows int               // the table's later rows are fresh from the system
	budget    *arena.Budget

	size atomic.Int64 // IDs handed out, the empty square's included
}

func newBucket(budget *arena.Budget, leafBytes int) *Bucket {
	b := &Bucket{budget: budget, leafBytes: leafBytes}
	b.clear()
	return b
}

func (b *Bucket) clear() {
	b.memory.Free(b.budget)
	b.table.Free(b.budget)
	b.stamps.Free(b.budget)
	b.nodes, b.leaves, b.stamps.Items = make([]node, 1), make([]byte, b.leafBytes), make([]uint8, 1)
	b.capacity, b.survivors, b.dirtyRows = 0, 0, 0
	b.size.Store(1)
	b.epoch++
}

// itemBytes is the size of one square in the arena.
func (b *Bucket) itemBytes() int {
	if b.leafBytes > 0 {
		return b.leafBytes
	}
	return nodeBytes
}

// Size returns the number of IDs in use: all those below it. Writers take IDs
// a few at a time, and one that is still unspent reads as an empty square.
func (b *Bucket) Size() int { return int(b.size.Load()) }

// Quad returns the quarters of a square above the leaves.
func (b *Bucket) Quad(id ID) Quad { return b.nodes[id].quad }

// Leaf returns the bytes of a leaf. They must not be changed, and are valid
// until the bucket grows or is compacted.
func (b *Bucket) Leaf(id ID) []byte { return b.leaves[int(id)*b.leafBytes:][:b.leafBytes] }

// Note returns the word that is kept with a square above the leaves. Its
// meaning is up to the caller.
func (b *Bucket) Note(id ID) uint32 { return atomic.LoadUint32(&b.nodes[id].note) }

// Notes reads the notes of many squares, for a caller whose notes are IDs.
func (b *Bucket) Notes(ids, notes []ID) {
	nodes := b.nodes
	notes = notes[:len(ids)]
	for i, id := range ids {
		notes[i] = ID(atomic.LoadUint32(&nodes[id].note))
	}
}

// SetNote changes a note. A goroutine that reads the new note also sees the
// squares that were added before it was set.
func (b *Bucket) SetNote(id ID, note uint32) { publish(&b.nodes[id].note, note) }

// Prefetch starts to load squares that will be read soon.
func (b *Bucket) Prefetch(ids []ID) { prefetch(b.items(), b.itemBytes(), ids) }

// items returns the arena as bytes.
func (b *Bucket) items() []byte {
	if b.leafBytes > 0 {
		return b.leaves
	}
	return unsafe.Slice((*byte)(unsafe.Pointer(&b.nodes[0])), len(b.nodes)*nodeBytes)
}

// Find returns the ID of a square above the leaves, if it has one.
func (b *Bucket) Find(q Quad) (ID, bool) {
	if q == (Quad{}) {
		return 0, true
	}
	if b.capacity == 0 { // there is no table to ask
		for id := range ID(b.Size()) {
			if b.Quad(id) == q {
				return id, true
			}
		}
		return 0, false
	}
	hash := hashQuad(&q)
	for at := b.table.home(hash); ; at = b.table.after(at) {
		var id ID
		if at, id = b.table.candidate(at, hash); id == 0 || b.Quad(id) == q {
			return id, id != 0
		}
	}
}
