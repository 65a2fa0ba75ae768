//go:build !amd64 || purego || race

package canon

func hashQuads(_ *table, keys []Quad, hashes []uint32) { hashQuadsGeneric(keys, hashes) }

func match(b *Bucket, hashes, places []uint32, ids []ID) {
	matchGeneric(&b.table, hashes, places, ids)
}

func check(nodes []node, keys []Quad, ids []ID, misses *[passWidth]uint8) []uint8 {
	return checkGeneric(nodes, keys, ids, misses)
}

func prefetch(items []byte, size int, ids []ID) { prefetchGeneric(items, size, ids) }
