//go:build !purego && !race

package canon

// The race detector cannot see into assembly, so it gets the plain Go passes.

import (
	"github.com/hashlife/hashlife/internal/cpu"
	"github.com/hashlife/hashlife/internal/shelf"
)

func aim(t *table, keys []Quad, probes *probes) {
	switch instructions {
	case cpu.AVX512:
		aimAVX512((*uint32)(&keys[0][0]), len(keys), (*uint64)(&probes[0]), &t.Items[0].tags[0], t.homes)
	case cpu.AVX2:
		aimAVX2((*uint32)(&keys[0][0]), len(keys), (*uint64)(&probes[0]), &t.Items[0].tags[0], t.homes)
	default:
		aimGeneric(t, keys, probes)
	}
}

func hashLeaves(data []byte, size int, hashes []uint64) {
	if instructions == cpu.Generic || len(hashes) < 8 || size%32 != 0 {
		hashLeavesGeneric(data, size, hashes)
		return
	}
	i := 0
	for ; instructions == cpu.AVX512 && i+16 <= len(hashes); i += 16 {
		hashMoreLeavesAVX512(&data[i*size:][:16*size][0], size, &hashes[i])
	}
	for ; i < len(hashes); i += 8 {
		first := min(i, len(hashes)-8) // the last eight may overlap those before
		if leaves := &data[first*size:][:8*size][0]; instructions == cpu.AVX512 {
			hashLeavesAVX512(leaves, size, &hashes[first])
		} else {
			hashLeavesAVX2(leaves, size, &hashes[first])
		}
	}
}

func fetch(t *table, probes []probe) {
	if instructions == cpu.Generic {
		fetchGeneric(t, probes)
		return
	}
	fetchAVX2((*uint64)(&probes[0]), len(probes), &t.Items[0].tags[0])
}

func match(b *bucket, probes []probe, ids []ID) {
	if instructions == cpu.Generic {
		matchGeneric(b, probes, ids)
		return
	}
	matchAVX2((*uint64)(&probes[0]), (*uint32)(&ids[0]), len(probes), &b.table.Items[0].tags[0], &b.Items()[0], b.ItemBytes(), ^b.table.hints)
}

func check(nodes []shelf.Node, keys []Quad, ids []ID, misses *indexes) int {
	if instructions == cpu.Generic {
		return checkGeneric(nodes, keys, ids, misses)
	}
	return checkAVX2((*uint32)(&nodes[0].Quad[0]), (*uint32)(&keys[0][0]), (*uint32)(&ids[0]), len(keys), &misses[0])
}

// commonLeaf is the size of a two-state leaf, the only one that the next passes have assembly for.
const commonLeaf = 128

func checkLeaves(b *bucket, data []byte, ids []ID, misses *indexes) int {
	if instructions == cpu.Generic || b.LeafBytes != commonLeaf {
		return checkLeavesGeneric(b, data, ids, misses)
	}
	return checkLeavesAVX2(&b.Leaves[0], &data[0], (*uint32)(&ids[0]), len(ids), &misses[0])
}

func fill(b *bucket, l *lease, keys []byte, ids []ID, probes *probes, misses []uint8, shared bool) int {
	items, first, table, next := &b.Items()[0], (*uint32)(&ids[0]), &b.table.Items[0].tags[0], (*uint32)(&l.next)
	switch {
	case instructions != cpu.Generic && b.LeafBytes == 0:
		return fillNodesAVX2(items, &keys[0], first, len(misses), &misses[0], (*uint64)(&probes[0]), table, next, shared, b.table.hints)
	case instructions != cpu.Generic && b.LeafBytes == commonLeaf:
		return fillLeavesAVX2(items, &keys[0], first, len(misses), &misses[0], (*uint64)(&probes[0]), table, next, shared, b.table.hints)
	}
	return fillGeneric(b, l, keys, ids, probes, misses, shared)
}
