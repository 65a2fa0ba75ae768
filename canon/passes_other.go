//go:build !amd64 || purego || race

package canon

func sift(keys []Quad, ids []ID, live *[passWidth]Quad, origins *indexes) int {
	return siftGeneric(keys, ids, live, origins)
}

func hashQuads(_ *table, first *Quad, stride uintptr, hashes []uint64) {
	hashQuadsGeneric(first, stride, hashes)
}

func match(b *Bucket, hashes []uint64, places []place, ids []ID) {
	matchGeneric(b, hashes, places, ids)
}

func check(nodes []node, keys []Quad, candidates []ID, origins *indexes, ids []ID, misses *indexes) int {
	return checkGeneric(nodes, keys, candidates, origins, ids, misses)
}

func prefetch(items []byte, size int, ids []ID) { prefetchGeneric(items, size, ids) }
