//go:build !purego && !race

package canon

import "github.com/hashlife/hashlife/internal/cpu"

// The race detector cannot see into assembly, so it gets the plain Go passes.
var vector = func() bool {
	level, _ := cpu.Chosen() // a bad choice is reported where a kernel is made
	return level >= cpu.AVX2
}()

func hashQuads(t *table, keys []Quad, hashes []uint32) {
	if !vector {
		hashQuadsGeneric(keys, hashes)
		return
	}
	hashQuadsAVX2((*uint32)(&keys[0][0]), &hashes[0], len(keys), (*uint64)(&t.Items[0]), t.rows())
}

func match(b *Bucket, hashes, places []uint32, ids []ID) {
	t := &b.table
	if !vector {
		matchGeneric(t, hashes, places, ids)
		return
	}
	matchAVX2(&hashes[0], &places[0], (*uint32)(&ids[0]), len(hashes), (*uint64)(&t.Items[0]), t.rows(), &b.items()[0], b.itemBytes())
}

func check(nodes []node, keys []Quad, ids []ID, misses *[passWidth]uint8) []uint8 {
	if !vector {
		return checkGeneric(nodes, keys, ids, misses)
	}
	return misses[:checkAVX2((*uint32)(&keys[0][0]), (*uint32)(&ids[0]), len(keys), (*uint32)(&nodes[0].quad[0]), &misses[0])]
}

func prefetch(items []byte, size int, ids []ID) {
	if !vector || len(ids) == 0 {
		prefetchGeneric(items, size, ids)
		return
	}
	prefetchAVX2((*uint32)(&ids[0]), len(ids), &items[0], size)
}
