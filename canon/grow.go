package canon

import (
	"bytes"
	"unsafe"
)

// A Crew runs task(0) to task(n-1), in any order and on any goroutines, and
// returns when they are done. It may give up early, with an error. The nil
// Crew runs them in turn.
type Crew func(n int, task func(i int)) error

// share splits the range from 0 to n among the crew.
func (c Crew) share(n, part int, task func(from, to int)) error {
	if c == nil || n <= part {
		task(0, n)
		return nil
	}
	return c((n+part-1)/part, func(i int) { task(i*part, min(n, (i+1)*part)) })
}

// Cost returns about how many bytes the bucket needs to hold n squares.
func (b *Bucket) Cost(n int) int64 {
	return int64(n) * int64((b.itemBytes()+1)*rowLoad+rowBytes) / rowLoad
}

// room returns how many squares the bucket has memory for.
func (b *Bucket) room() int {
	return min(len(b.memory.Items)/b.itemBytes(), len(b.stamps.Items), len(b.table.Items)*rowLoad, int(MaxID))
}

// Grow lets the bucket take at least n more squares, and many more if the
// ceiling allows. It returns ErrFull, or the crew's error, if it cannot.
func (b *Bucket) Grow(n int, crew Crew) error {
	size := b.Size()
	if b.room() < size+n {
		more := size
		if b.Cost(size) < 1<<20 {
			more = 3*size + 4 // growing a small bucket costs more than its memory does
		}
		more = min(more, int(b.budget.Left()/2/b.Cost(1)), int(MaxID)-size) // leave some for the other levels
		if more < size/16 {
			return ErrFull // so little is not worth a new table
		}
		if err := b.Resize(size + max(n, more)); err != nil {
			return err
		}
	}
	if b.capacity > 0 {
		return nil
	}
	dirty := b.table.Items[:min(b.dirtyRows, len(b.table.Items))]
	if err := crew.share(len(dirty), 1<<14, func(from, to int) { clear(dirty[from:to]) }); err != nil {
		return err
	}
	b.dirtyRows = len(b.table.Items)
	if err := crew.share(size, 1<<13, func(from, to int) { b.index(from, to, to-from < size) }); err != nil {
		return err
	}
	b.capacity = b.room()
	return nil
}

// Resize gives the bucket memory for n squares in all, or for those it has if
// that is more. Nothing can be added until [Bucket.Grow], even after ErrFull.
func (b *Bucket) Resize(n int) error {
	switch n = max(n, b.Size()); {
	case n == 1:
		b.clear()
		return nil
	case n > int(MaxID):
		return ErrFull
	}
	b.capacity = 0
	if err := b.memory.Resize(b.budget, n*b.itemBytes()); err != nil {
		return err
	}
	if b.leafBytes > 0 {
		b.leaves = b.memory.Items
	} else {
		b.nodes = unsafe.Slice((*node)(unsafe.Pointer(&b.memory.Items[0])), len(b.memory.Items)/nodeBytes)
	}
	if err := b.stamps.Resize(b.budget, n); err != nil {
		return err
	}
	return b.table.Resize(b.budget, (n+rowLoad-1)/rowLoad)
}

// index puts a range of the bucket's squares into its table.
func (b *Bucket) index(from, to int, shared bool) {
	var buffer [passWidth]uint64
	for ; from < to; from += passWidth {
		hashes := buffer[:min(to-from, passWidth)]
		if b.leafBytes == 0 {
			hashQuads(&b.table, &b.nodes[from].quad, nodeBytes, hashes)
		} else {
			for i := range hashes {
				hashes[i] = hashLeaf(b.Leaf(ID(from + i)))
			}
		}
		b.table.fetch(hashes)
		for i, hash := range hashes {
			if id := ID(from + i); !b.isEmpty(id) {
				b.table.put(hash, id, shared)
			}
		}
	}
}

func (b *Bucket) isEmpty(id ID) bool {
	if b.leafBytes > 0 {
		return bytes.Equal(b.Leaf(id), b.Leaf(0))
	}
	return b.nodes[id].quad.isEmpty()
}
