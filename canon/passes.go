package canon

import (
	"bytes"
	"unsafe"

	"github.com/hashlife/hashlife/internal/arena"
	"github.com/hashlife/hashlife/internal/cpu"
	"github.com/hashlife/hashlife/internal/shelf"
)

// A batch of lookups goes through four passes: aim, match, check and fill. Their
// loops are short, seldom branch on what they find, and have loads that do not
// depend on one another, so the processor has many of them in flight at once.
// These are the plain Go versions.

// passWidth is how many lookups go through the passes together: enough to
// keep memory busy, and few enough that what they fetch stays in the cache.
const passWidth = 256

type (
	probes  = [passWidth]probe
	indexes = [passWidth]uint8
)

// aimGeneric hashes keys to the start of their rows, and fetches those. What it
// leaves in the probes after theirs means nothing.
func aimGeneric(t *table, keys []Quad, probes *probes) {
	var live indexes // a quarter of all keys are empty, and not worth hashing
	n := uint(0)
	for i := range keys {
		live[n%passWidth], probes[uint8(i)] = uint8(i), nowhere
		n += nonZero(north(&keys[i]) | south(&keys[i]))
	}
	for _, i := range live[:n] {
		probes[i] = t.probe(avalanche(absorb(absorb(quadSeed, north(&keys[i])), south(&keys[i])))) // hashQuad, inlined
	}
	fetchGeneric(t, probes[:len(keys)])
}

// matchGeneric moves each probe to the first slot of its row that is free or
// has its tag, or else to the row's last. It notes the ID there, and fetches
// that square.
func matchGeneric(b *bucket, probes []probe, ids []ID) {
	rows, hints, ids := b.table.Items, b.table.hints, ids[:len(probes)]
	for i, p := range probes {
		r := &rows[p.place()/16]
		slot := firstOfEight(r.lowTags(), p.tag()) // row.first, inlined
		if slot == 8 {
			slot += firstOfEight(r.highTags(), p.tag())
		}
		probes[i], ids[i] = p+probe(slot), ID(r.entry(slot)&^hints)
	}
	b.Prefetch(ids)
}

// fetchGeneric reads a word of each probe's row. A place is the index of one.
func fetchGeneric(t *table, probes []probe) {
	arena.ReadAhead(unsafe.SliceData(t.Items), 4, probes)
}

// checkGeneric lists the keys that their candidate IDs do not name, and returns
// how many it listed.
func checkGeneric(nodes []shelf.Node, keys []Quad, ids []ID, misses *indexes) int {
	n := uint(0)
	keys = keys[:len(ids)]
	for i, id := range ids {
		key, candidate := &keys[i], &nodes[id].Quad
		misses[n%passWidth] = uint8(i)
		n += nonZero((north(key) ^ north(candidate)) | (south(key) ^ south(candidate)))
	}
	return int(n)
}

// checkLeavesGeneric is checkGeneric for leaves.
func checkLeavesGeneric(b *bucket, data []byte, ids []ID, misses *indexes) (n int) {
	for i, id := range ids {
		if !b.holds(id, data, uint8(i)) {
			misses[n] = uint8(i)
			n++
		}
	}
	return n
}

// fillGeneric adds those misses whose slots are free, for as long as the lease lasts.
// The others get the IDs in their slots. It lists those that this leaves with a
// wrong one, and returns how many they are.
func fillGeneric(b *bucket, l *lease, keys []byte, ids []ID, probes *probes, misses []uint8, shared bool) (left int) {
	for _, i := range misses {
		p := probes[i]
		r, slot := b.table.row(p.place()), p.place().slot()
		if r.entry(slot) == 0 && l.next < l.end {
			if b.write(l.next, keys, i); r.fill(slot, p.tag(), b.table.entry(p, l.next), shared) {
				ids[i] = l.next
				l.next++
				continue
			}
			b.erase(l.next)
		}
		if ids[i] = b.table.id(p.place()); !b.holds(ids[i], keys, i) {
			misses[left] = i
			left++
		}
	}
	return left
}

// nonZero is 0 for 0 and otherwise 1, without a branch to mispredict.
func nonZero(x uint64) uint { return uint((x | -x) >> 63) }

// instructions chooses among the versions of the passes, where there are several.
var instructions, _ = cpu.Chosen() // a bad choice is reported where a kernel is made

// aimLeaves is the pass aim for leaves, which lie one after another in data.
func (b *bucket) aimLeaves(data []byte, probes []probe) {
	size, hashes := b.LeafBytes, unsafe.Slice((*uint64)(&probes[0]), len(probes))
	hashLeaves(data, size, hashes)
	for i, hash := range hashes {
		if probes[i] = b.table.probe(hash); hash == b.emptyHash && bytes.Equal(data[i*size:][:size], b.Leaf(0)) {
			probes[i] = nowhere
		}
	}
	fetch(&b.table, probes)
}
