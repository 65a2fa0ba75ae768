//go:build !amd64 || purego || race

package canon

import "github.com/hashlife/hashlife/internal/shelf"

func aim(t *table, keys []Quad, probes *probes) { aimGeneric(t, keys, probes) }

func hashLeaves(data []byte, size int, hashes []uint64) { hashLeavesGeneric(data, size, hashes) }

func fetch(t *table, probes []probe) { fetchGeneric(t, probes) }

func match(b *bucket, probes []probe, ids []ID) { matchGeneric(b, probes, ids) }

func check(nodes []shelf.Node, keys []Quad, ids []ID, misses *indexes) int {
	return checkGeneric(nodes, keys, ids, misses)
}

func checkLeaves(b *bucket, data []byte, ids []ID, misses *indexes) int {
	return checkLeavesGeneric(b, data, ids, misses)
}

func fill(b *bucket, l *lease, keys []byte, ids []ID, probes *probes, misses []uint8, shared bool) int {
	return fillGeneric(b, l, keys, ids, probes, misses, shared)
}
