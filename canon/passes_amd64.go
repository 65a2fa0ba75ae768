//go:build !purego && !race

package canon

import "github.com/hashlife/hashlife/internal/cpu"

// The race detector cannot see into assembly, so it gets the plain Go passes.
var vector = func() bool {
	level, _ := cpu.Chosen() // a bad choice is reported where a kernel is made
	return level >= cpu.AVX2
}()

func sift(keys []Quad, ids []ID, live *[passWidth]Quad, origins *indexes) int {
	if !vector {
		return siftGeneric(keys, ids, live, origins)
	}
	return siftAVX2((*uint32)(&keys[0][0]), (*uint32)(&ids[0]), len(keys), (*uint32)(&live[0][0]), &origins[0])
}

func hashQuads(t *table, first *Quad, stride uintptr, hashes []uint64) {
	if !vector {
		hashQuadsGeneric(first, stride, hashes)
		return
	}
	hashQuadsAVX2((*uint32)(&first[0]), stride, &hashes[0], len(hashes), &t.Items[0].tags[0], len(t.Items))
}

func match(b *Bucket, hashes []uint64, places []place, ids []ID) {
	t := &b.table
	if !vector {
		matchGeneric(b, hashes, places, ids)
		return
	}
	matchAVX2(&hashes[0], (*uint32)(&places[0]), (*uint32)(&ids[0]), len(hashes), &t.Items[0].tags[0], len(t.Items), &b.items()[0], b.itemBytes())
}

func check(nodes []node, keys []Quad, candidates []ID, origins *indexes, ids []ID, misses *indexes) int {
	if !vector {
		return checkGeneric(nodes, keys, candidates, origins, ids, misses)
	}
	return checkAVX2((*uint32)(&nodes[0].quad[0]), (*uint32)(&keys[0][0]), (*uint32)(&candidates[0]), len(keys), &origins[0], (*uint32)(&ids[0]), &misses[0])
}

func prefetch(items []byte, size int, ids []ID) {
	if !vector || len(ids) == 0 {
		prefetchGeneric(items, size, ids)
		return
	}
	prefetchAVX2((*uint32)(&ids[0]), len(ids), &items[0], size)
}
