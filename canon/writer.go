package canon

import (
	"bytes"

	"github.com/hashlife/hashlife/internal/shelf"
)

// A writer adds squares to a store on behalf of one goroutine. See shelf.Writer.
type writer struct {
	probes probes
	misses indexes

	levels         *levels
	leases         []lease // by level
	shared         bool
	lookups, added uint64
}

// A lease is a range of IDs that one writer may spend without asking anyone.
type lease struct {
	next, end ID // the assembly relies on their places
	epoch     int
}

func (w *writer) Share(shared bool)               { w.shared = shared }
func (w *writer) Counts() (lookups, added uint64) { return w.lookups, w.added }

func (w *writer) Add(level int, keys []Quad, ids []ID) bool {
	b, l := w.open(level)
	if b.Capacity == 0 {
		return len(keys) == 0
	}
	for len(keys) > 0 {
		n := min(len(keys), passWidth)
		aim(&b.table, keys[:n], &w.probes)
		match(b, w.probes[:n], ids[:n])
		misses := w.misses[:check(b.Nodes, keys[:n], ids[:n], &w.misses)]
		for len(misses) > 0 && (l.next < l.end || b.renew(l, len(misses))) {
			first := l.next
			misses = misses[:fill(b, l, keys, ids, &w.probes, misses, w.shared)]
			if w.added += uint64(l.next - first); l.next < l.end {
				break // other squares have the slots of those that are left
			}
		}
		for _, i := range misses {
			if ids[i] = w.insert(b, l, &keys[i], w.probes[i]); ids[i] == 0 {
				return false
			}
		}
		w.lookups += uint64(n)
		keys, ids = keys[n:], ids[n:]
	}
	return true
}

// insert finds or adds a square, searching from the probe's place on. It
// returns zero if there is no room.
func (w *writer) insert(b *bucket, l *lease, key *Quad, p probe) ID {
	at := p.place()
	for id := b.table.row(at).id(at.slot()); ; at, id = b.table.candidate(b.table.after(at), p.tag()) {
		if id == 0 {
			if l.next == l.end && !b.renew(l, 1) {
				return 0
			}
			node, r := &b.Nodes[l.next], b.table.row(at)
			node.Quad, node.Note = *key, shelf.Blank
			if r.fill(at.slot(), p.tag(), l.next, w.shared) {
				return w.spend(l)
			}
			*node, id = shelf.Node{}, r.id(at.slot())
		}
		if b.Nodes[id].Quad == *key {
			return id
		}
	}
}

func (w *writer) AddLeaves(data []byte, ids []ID) bool {
	b, l := w.open(w.levels.leafLevel)
	if b.Capacity == 0 {
		return len(data) == 0
	}
	for size := b.LeafBytes; len(data) > 0; {
		n := min(len(data)/size, passWidth)
		b.aimLeaves(data, w.probes[:n])
		match(b, w.probes[:n], ids[:n])
		for i, p := range w.probes[:n] {
			if p == nowhere {
				continue
			}
			if ids[i] = w.insertLeaf(b, l, data[i*size:][:size], p); ids[i] == 0 {
				return false
			}
		}
		w.lookups += uint64(n)
		data, ids = data[n*size:], ids[n:]
	}
	return true
}

// insertLeaf is insert for a leaf.
func (w *writer) insertLeaf(b *bucket, l *lease, leaf []byte, p probe) ID {
	at := p.place()
	for id := b.table.row(at).id(at.slot()); ; at, id = b.table.candidate(b.table.after(at), p.tag()) {
		if id == 0 {
			if l.next == l.end && !b.renew(l, 1) {
				return 0
			}
			copy(b.Leaf(l.next), leaf)
			r := b.table.row(at)
			if r.fill(at.slot(), p.tag(), l.next, w.shared) {
				return w.spend(l)
			}
			clear(b.Leaf(l.next))
			id = r.id(at.slot())
		}
		if bytes.Equal(b.Leaf(id), leaf) {
			return id
		}
	}
}

func (w *writer) open(level int) (*bucket, *lease) {
	for level >= len(w.leases) {
		w.leases = append(w.leases, lease{})
	}
	b, l := w.levels.bucket(level), &w.leases[level]
	if l.epoch != b.Epoch {
		*l = lease{epoch: b.Epoch}
	}
	return b, l
}

func (w *writer) spend(l *lease) ID {
	w.added++
	l.next++
	return l.next - 1
}

// renew hands a writer more IDs, if any are left. Leases grow with the bucket
// and with what is wanted, so writers seldom meet here and small buckets waste little.
func (b *bucket) renew(l *lease, wanted int) bool {
	for {
		size := b.Taken.Load()
		end := min(size+1+min(size/256+min(int64(wanted-1), size/8), 1024), int64(b.Capacity))
		if end <= size {
			return false
		}
		if b.Taken.CompareAndSwap(size, end) {
			l.next, l.end = ID(size), ID(end)
			return true
		}
	}
}
