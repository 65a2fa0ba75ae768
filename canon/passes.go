package canon

import (
	"sync/atomic"
	"unsafe"
)

// These are the plain Go versions of the passes over a batch. Each loop is
// short and its loads do not depend on one another, so the processor has many
// of them in flight at once.

// indexes is a list of positions in a pass.
type indexes = [passWidth]uint8

// siftGeneric zeroes the IDs, which is right for the empty keys. It copies the
// other keys, with their origins, and returns how many those are.
func siftGeneric(keys []Quad, ids []ID, live *[passWidth]Quad, origins *indexes) int {
	clear(ids)
	n := uint(0)
	for i := range keys {
		live[n%passWidth], origins[n%passWidth] = keys[i], uint8(i)
		n += nonZero(keys[i].north() | keys[i].south())
	}
	return int(n)
}

// hashQuadsGeneric hashes a quad every stride bytes, from the first on.
func hashQuadsGeneric(first *Quad, stride uintptr, hashes []uint64) {
	for i := range hashes {
		hashes[i] = hashQuad((*Quad)(unsafe.Add(unsafe.Pointer(first), uintptr(i)*stride)))
	}
}

// matchGeneric finds, for each hash, the first slot of its row that is free
// or has its tag, or else the row's last. It notes that place and its ID, and
// fetches that square.
func matchGeneric(b *Bucket, hashes []uint64, places []place, ids []ID) {
	t := &b.table
	t.fetch(hashes)
	for i, hash := range hashes {
		home := t.home(hash)
		r := t.row(home)
		slot := r.first(tagOf(hash))
		places[i], ids[i] = home+place(slot), r.id(slot)
	}
	prefetchGeneric(b.items(), b.itemBytes(), ids)
}

// fetch reads a word of each hash's row. Like prefetchGeneric, it must not be inlined.
//
//go:noinline
func (t *table) fetch(hashes []uint64) (sum uint32) {
	for _, hash := range hashes {
		sum += atomic.LoadUint32(&t.row(t.home(hash)).put)
	}
	return sum
}

// checkGeneric writes each candidate to the batch's IDs, lists those that are
// not the right node, and returns how many it listed.
func checkGeneric(nodes []node, keys []Quad, candidates []ID, origins *indexes, ids []ID, misses *indexes) int {
	n := uint(0)
	for i, id := range candidates {
		key, candidate := &keys[i], &nodes[id].quad
		ids[origins[uint(i)%passWidth]] = id
		misses[n%passWidth] = uint8(i)
		n += nonZero((key.north() ^ candidate.north()) | (key.south() ^ candidate.south()))
	}
	return int(n)
}

// nonZero is 0 for 0 and otherwise 1, without a branch to mispredict.
func nonZero(x uint64) uint { return uint((x | -x) >> 63) }

// prefetchGeneric reads the first byte of each item. It must not be inlined,
// or the unused loads would be dropped.
//
//go:noinline
func prefetchGeneric(items []byte, size int, ids []ID) (sum byte) {
	for _, id := range ids {
		sum += items[int(id)*size]
	}
	return sum
}
