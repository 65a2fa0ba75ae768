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
	return int64(n) * int64(b.itemBytes()*rowLoad+rowBytes) / rowLoad
}

// Grow makes room for at least n more squares, and for many more if the
// ceiling allows. It returns ErrFull, or the crew's error, if it cannot.
func (b *Bucket) Grow(n int, crew Crew) error {
	size := b.Size()
	if b.capacity >= size+n {
		return nil
	}
	more := size
	if b.Cost(size) < 1<<20 {
		more = 3*size + 16 // growing a small bucket costs more than its memory does
	}
	more = min(more, int(b.budget.Left()/2/b.Cost(1)), int(MaxID)-size) // leave some for the other levels
	if more < size/16 {
		return ErrFull // so little is not worth a new table
	}
	return b.Reserve(size+max(n, more), crew)
}

// Reserve sizes the bucket for n squares in all, or those it has if more.
func (b *Bucket) Reserve(n int, crew Crew) error {
	if n = max(n, b.Size()); n > int(MaxID) {
		return ErrFull
	}
	if err := b.resizeArena(n); err != nil {
		return err
	}
	// Copying the old table is quicker than hashing every square again, but
	// needs room for both.
	var next table
	slots := (n + rowLoad - 1) / rowLoad * rowSlots
	if next.Resize(b.budget, slots) != nil {
		b.dropTable()
		if err := next.Resize(b.budget, slots); err != nil {
			return err
		}
	}
	var err error
	if b.capacity > 0 {
		err = next.copyFrom(&b.table, crew)
	} else {
		err = b.index(&next, crew)
	}
	if err != nil {
		next.Free(b.budget)
		return err
	}
	b.table.Free(b.budget)
	b.table = next
	b.capacity = min(len(b.memory.Items)/b.itemBytes(), next.rows()*rowLoad, int(MaxID))
	return nil
}

func (b *Bucket) dropTable() {
	b.table.Free(b.budget)
	b.capacity = 0
	b.epoch++
}

func (b *Bucket) resizeArena(n int) error {
	if err := b.memory.Resize(b.budget, n*b.itemBytes()); err != nil {
		return err
	}
	n = len(b.memory.Items) / b.itemBytes()
	b.capacity = min(b.capacity, n)
	if b.leafBytes > 0 {
		b.leaves = b.memory.Items
	} else {
		b.nodes = unsafe.Slice((*node)(unsafe.Pointer(&b.memory.Items[0])), n)
	}
	return nil
}

// copyFrom fills an empty table from the hashes stored in another, without
// touching the squares.
func (t *table) copyFrom(old *table, crew Crew) error {
	return crew.share(len(old.Items), 1<<16, func(from, to int) {
		var batch filler
		for _, s := range old.Items[from:to] {
			batch.add(t, s, crew != nil)
		}
		batch.flush(t, crew != nil)
	})
}

// index fills an empty table by hashing every square of the bucket.
func (b *Bucket) index(t *table, crew Crew) error {
	return crew.share(b.Size(), 1<<14, func(from, to int) {
		var batch filler
		for id := ID(from); id < ID(to); id++ {
			switch {
			case b.leafBytes == 0 && !b.nodes[id].quad.isEmpty():
				batch.add(t, newSlot(hashQuad(&b.nodes[id].quad), id), crew != nil)
			case b.leafBytes > 0 && !bytes.Equal(b.Leaf(id), b.Leaf(0)):
				batch.add(t, newSlot(hashLeaf(b.Leaf(id)), id), crew != nil)
			}
		}
		batch.flush(t, crew != nil)
	})
}

// A filler gathers slots, so that their rows can be fetched together.
type filler struct {
	slots [passWidth]slot
	n     int
}

func (f *filler) add(t *table, s slot, shared bool) {
	f.slots[f.n] = s
	if s != 0 {
		f.n++
	}
	if f.n == passWidth {
		f.flush(t, shared)
	}
}

func (f *filler) flush(t *table, shared bool) {
	for _, s := range f.slots[:f.n] {
		t.put(t.home(s.hash()), s, shared)
	}
	f.n = 0
}
