package canon

import (
	"bytes"
	"unsafe"

	"github.com/cespare/xxhash/v2"

	"github.com/hashlife/hashlife/internal/arena"
	"github.com/hashlife/hashlife/internal/shelf"
)

// A bucket holds the squares of one level: a shelf on which an ID is an index,
// and a table that leads from a square back to its ID.
type bucket struct {
	table     table
	dirtyRows int    // the table's later rows are fresh from the system
	emptyHash uint64 // of the empty leaf
	budget    *arena.Budget
	rent      int64 // what it takes from the budget while it holds any square
	rented    bool
	shelf.Shelf
}

// levelRent is what a level past the usual costs beside its squares: its bucket,
// and a frame on the stack of whatever walks the tree.
const levelRent = 2 << 10

func (b *bucket) payRent() (err error) {
	if !b.rented {
		err = b.budget.Take(b.rent)
		b.rented = err == nil
	}
	return err
}

func (b *bucket) clear() {
	if b.rented {
		b.budget.Add(-b.rent)
	}
	b.rented = false
	b.Empty(b.budget)
	b.table.Free(b.budget)
	b.table, b.dirtyRows = table{}, 0
}

func (b *bucket) find(q Quad) (ID, bool) {
	if b.Capacity == 0 { // there is no table to ask
		for id := range ID(b.Size()) {
			if b.Quad(id) == q {
				return id, true
			}
		}
		return 0, false
	}
	for p := b.table.candidate(b.table.probe(hashQuad(&q))); ; p = b.table.onward(p) {
		if id := b.table.id(p.place()); id == 0 || b.Quad(id) == q {
			return id, id != 0
		}
	}
}

// A square's key is its bytes if it is a leaf, and otherwise those of its quad.

const quadSize = 16

func quadBytes(quads []Quad) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(quads))), quadSize*len(quads))
}

func quadAt(keys []byte, i uint8) *Quad { return (*Quad)(unsafe.Pointer(&keys[quadSize*int(i)])) }

// holds reports whether a square has the i-th of some keys.
func (b *bucket) holds(id ID, keys []byte, i uint8) bool {
	if b.LeafBytes == 0 {
		return b.Nodes[id].Quad == *quadAt(keys, i)
	}
	return bytes.HasPrefix(keys[int(i)*b.LeafBytes:], b.Leaf(id))
}

// write makes an unspent ID a new square, with the i-th of some keys.
func (b *bucket) write(id ID, keys []byte, i uint8) {
	if b.LeafBytes == 0 {
		b.Nodes[id].Quad, b.Nodes[id].Note = *quadAt(keys, i), shelf.Blank
	} else {
		copy(b.Leaf(id), keys[int(i)*b.LeafBytes:])
	}
}

// erase undoes write.
func (b *bucket) erase(id ID) { clear(b.Items()[int(id)*b.ItemBytes():][:b.ItemBytes()]) }

// levels is the buckets of a store, as the project's other packages see them.
type levels struct {
	buckets              []*bucket // by level; nil below the leaves
	leafLevel, leafBytes int
	budget               *arena.Budget
}

// bucket returns the bucket of a level, and opens any that are new.
func (l *levels) bucket(level int) *bucket {
	if level >= len(l.buckets) {
		l.open(level)
	}
	return l.buckets[level]
}

func (l *levels) open(top int) {
	for level := len(l.buckets); level <= top; level++ {
		var b *bucket
		if level >= l.leafLevel {
			b = &bucket{budget: l.budget}
			if level > shelf.UsualDepth {
				b.rent = levelRent
			}
			if b.Keeper = b; level == l.leafLevel {
				b.LeafBytes, b.emptyHash = l.leafBytes, xxhash.Sum64(make([]byte, l.leafBytes))
			}
			b.clear()
		}
		l.buckets = append(l.buckets, b)
	}
}

func (l *levels) Shelf(level int) *shelf.Shelf {
	if level < l.leafLevel {
		return nil
	}
	return &l.bucket(level).Shelf
}

func (l *levels) Levels() (leaf, top int) { return l.leafLevel, len(l.buckets) - 1 }
func (l *levels) Budget() *arena.Budget   { return l.budget }
func (l *levels) NewWriter() shelf.Writer { return &writer{levels: l} }

func (l *levels) Bytes() (sum int64) {
	for _, b := range l.buckets {
		if b != nil {
			sum += int64(b.Bytes() + b.table.Bytes())
		}
	}
	return sum
}
