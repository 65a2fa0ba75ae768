package canon

import (
	"bytes"
	"unsafe"
)

// passWidth is how many lookups go through the passes together: enough to
// keep memory busy, and few enough that what they fetch stays in the cache.
const passWidth = 256

// A Writer adds squares to a store on behalf of one goroutine.
type Writer struct {
	// Shared must be set while other writers work on the same store.
	Shared bool
	// Lookups counts the squares offered, and Added those that were new.
	Lookups, Added uint64

	store  *Store
	leases []lease // by level

	// What the passes hand one another, for each key that is not empty.
	keys    [passWidth]Quad
	origins [passWidth]uint8 // its index in the batch
	hashes  [passWidth]uint64
	places  [passWidth]place
	ids     [passWidth]ID    // its candidate
	misses  [passWidth]uint8 // the keys whose candidate was wrong
}

// A lease is a range of IDs that one writer may spend without asking anyone.
type lease struct {
	next, end ID
	epoch     int
}

// NewWriter returns a writer for the store.
func (s *Store) NewWriter() *Writer { return &Writer{store: s} }

// Add sets ids[i] to the ID of keys[i], a square of the given level, and adds
// the squares that are new. It reports false if the bucket filled up first;
// make room with [Bucket.Grow] or a sweep, and call it again.
func (w *Writer) Add(level int, keys []Quad, ids []ID) bool {
	b, l := w.open(level)
	if b.capacity == 0 {
		return len(keys) == 0
	}
	for len(keys) > 0 {
		n := min(len(keys), passWidth)
		if live := sift(keys[:n], ids[:n], &w.keys, &w.origins); live > 0 {
			hashQuads(&b.table, &w.keys[0], unsafe.Sizeof(Quad{}), w.hashes[:live])
			match(b, w.hashes[:live], w.places[:live], w.ids[:live])
			for _, i := range w.misses[:check(b.nodes, w.keys[:live], w.ids[:live], &w.origins, ids, &w.misses)] {
				id := w.insert(b, l, &w.keys[i], w.hashes[i], w.places[i])
				if ids[w.origins[i]] = id; id == 0 {
					return false
				}
			}
		}
		w.Lookups += uint64(n)
		keys, ids = keys[n:], ids[n:]
	}
	return true
}

// insert finds or adds a square, searching from the given place on. It returns
// zero if there is no room.
func (w *Writer) insert(b *Bucket, l *lease, key *Quad, hash uint64, at place) ID {
	for id := b.table.row(at).id(at.slot()); ; at, id = b.table.candidate(b.table.after(at), hash) {
		if id == 0 {
			if l.next == l.end && !b.renew(l) {
				return 0
			}
			b.nodes[l.next] = node{*key, Blank}
			r := b.table.row(at)
			if r.fill(at.slot(), tagOf(hash), l.next, w.Shared) {
				return w.spend(l)
			}
			b.nodes[l.next], id = node{}, r.id(at.slot())
		}
		if b.nodes[id].quad == *key {
			return id
		}
	}
}

// AddLeaves is Add for leaves, which lie one after another in data.
func (w *Writer) AddLeaves(data []byte, ids []ID) bool {
	b, l := w.open(w.store.leafLevel)
	if b.capacity == 0 {
		return len(data) == 0
	}
	for size := b.leafBytes; len(data) > 0; {
		n := min(len(data)/size, passWidth)
		for i := range n {
			w.hashes[i] = hashLeaf(data[i*size:][:size])
		}
		match(b, w.hashes[:n], w.places[:n], ids[:n])
		for i, id := range ids[:n] {
			switch leaf := data[i*size:][:size]; {
			case w.hashes[i] == w.store.emptyLeafHash && bytes.Equal(leaf, b.Leaf(0)):
				ids[i] = 0
			case id == 0 || !bytes.Equal(leaf, b.Leaf(id)):
				if ids[i] = w.insertLeaf(b, l, leaf, w.hashes[i], w.places[i]); ids[i] == 0 {
					return false
				}
			}
		}
		w.Lookups += uint64(n)
		data, ids = data[n*size:], ids[n:]
	}
	return true
}

// insertLeaf is insert for a leaf.
func (w *Writer) insertLeaf(b *Bucket, l *lease, leaf []byte, hash uint64, at place) ID {
	for id := b.table.row(at).id(at.slot()); ; at, id = b.table.candidate(b.table.after(at), hash) {
		if id == 0 {
			if l.next == l.end && !b.renew(l) {
				return 0
			}
			copy(b.Leaf(l.next), leaf)
			r := b.table.row(at)
			if r.fill(at.slot(), tagOf(hash), l.next, w.Shared) {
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

func (w *Writer) open(level int) (*Bucket, *lease) {
	for level >= len(w.leases) {
		w.leases = append(w.leases, lease{})
	}
	b, l := w.store.Bucket(level), &w.leases[level]
	if l.epoch != b.epoch {
		*l = lease{epoch: b.epoch}
	}
	return b, l
}

func (w *Writer) spend(l *lease) ID {
	w.Added++
	l.next++
	return l.next - 1
}

// renew hands a writer more IDs, if any are left. Leases grow with the bucket,
// so writers seldom meet here and small buckets waste nothing.
func (b *Bucket) renew(l *lease) bool {
	for {
		size := b.size.Load()
		end := min(size+min(size/256+1, 1024), int64(b.capacity))
		if end <= size {
			return false
		}
		if b.size.CompareAndSwap(size, end) {
			l.next, l.end = ID(size), ID(end)
			return true
		}
	}
}
