package canon

import (
	"context"

	"github.com/hashlife/hashlife/internal/arena"
	"github.com/hashlife/hashlife/internal/shelf"
)

// This file makes a bucket the shelf.Keeper of its shelf.

func (b *bucket) Cost(n int) int64 {
	perRow := (b.ItemBytes()+1)*rowLoad + rowBytes
	return int64(n) * int64(perRow+b.Waste(perRow)) / rowLoad
}

// room returns how many squares the bucket has memory for.
func (b *bucket) room() int { return min(b.Room(), b.table.room()) }

func (b *bucket) Grow(ctx context.Context, n int, crew shelf.Crew) error {
	size, homes := b.Size(), b.table.homes*min(b.Capacity, 1) // those that are up to date
	if b.room() < size+n {
		if err := b.enlarge(n); err != nil {
			return err
		}
	}
	if b.Capacity > 0 {
		return nil
	}
	if err := b.Wipe(ctx, crew); err != nil {
		return err
	}
	var err error
	if b.table.canSplit(homes, size+n) {
		err = b.split(ctx, homes, crew)
	} else {
		err = b.rebuild(ctx, crew)
	}
	if b.dirtyRows = len(b.table.Items); err == nil {
		b.Capacity = b.room()
	}
	return err
}

// rebuild hashes every square into an empty table.
func (b *bucket) rebuild(ctx context.Context, crew shelf.Crew) error {
	if err := crew.Share(ctx, len(b.table.Items), pageRows, b.clearRows); err != nil {
		return err
	}
	size := b.Size()
	return crew.Share(ctx, size, 1<<13, func(from, to int) { b.index(from, to, crew != nil && to-from < size) })
}

// enlarge finds memory for n more squares, or many more.
func (b *bucket) enlarge(n int) error {
	if err := b.payRent(); err != nil {
		return err
	}
	size, roomy := b.Size(), b.budget.Used() < b.budget.Left()
	doubling := evenRoom(2*size) - size
	more := doubling
	switch {
	case !roomy:
		more = size/4 + min(3*size, 64) // room that lies unused would bring on the next sweep
	case b.Cost(size) < 1<<20:
		more = evenRoom(4*size+4) - size // growing a small bucket costs more than its memory does
	}
	// Leave half for the other levels, and a little for looking at a pattern without a sweep first.
	spare := max(b.budget.Left()-b.budget.Limit()/64, 0) / 2
	more = min(more, int(spare/b.Cost(1)), int(shelf.MaxID)-size)
	if more < size/16 {
		return ErrFull // so little is not worth a new table
	}
	want := size + max(n, more)
	if b.Capacity > 0 && b.table.room() >= size+max(n, more/2) { // the table can stay as it is
		err := b.Fit(b.budget, min(want, b.table.room()))
		b.Capacity = b.room()
		return err
	}
	// The table looks twice as far ahead, if it can. It then grows half as often,
	// and fewer of its rows overflow.
	if roomy && more == doubling && 2*want <= int(shelf.MaxID) && b.Fit(b.budget, want) == nil && b.table.resize(b.budget, 2*want) == nil {
		return nil
	}
	return b.Resize(want)
}

func (b *bucket) Resize(n int) error {
	switch n = max(n, b.Size()); {
	case n == 1:
		b.clear()
		return nil
	case n > int(shelf.MaxID):
		return ErrFull
	}
	if err := b.payRent(); err != nil {
		return err
	}
	if err := b.Fit(b.budget, n); err != nil {
		return err
	}
	return b.table.resize(b.budget, n)
}

// clearRows empties a range of the table.
func (b *bucket) clearRows(from, to int) {
	b.touchRows(from, to)
	clear(b.table.Items[from:min(to, max(b.dirtyRows, from))])
}

// touchRows gets the pages of some rows. A whole crew would otherwise wait together for a huge one.
func (b *bucket) touchRows(from, to int) { arena.Touch(b.table.Items[from:to]) }

// index puts a range of the bucket's squares into its table.
func (b *bucket) index(from, to int, shared bool) {
	var keys [passWidth]Quad
	var probes probes
	for ; from < to; from += passWidth {
		n := min(to-from, passWidth)
		if b.LeafBytes > 0 {
			b.aimLeaves(b.Leaves[from*b.LeafBytes:], probes[:n])
		} else {
			for i, nodes := 0, b.Nodes[from:][:n]; i < n; i++ {
				keys[i] = nodes[i].Quad
			}
			aim(&b.table, keys[:n], &probes)
		}
		fetchGeneric(&b.table, probes[:n]) // a prefetch may be dropped, and put would wait for one row at a time
		for i, p := range probes[:n] {
			if p != nowhere {
				b.table.put(p, ID(from+i), shared)
			}
		}
	}
}
