package canon

// These are the plain Go versions of the passes over a batch. Each loop is
// short and its loads do not depend on one another, so the processor has many
// of them in flight at once.

// hashQuadsGeneric hashes each key.
func hashQuadsGeneric(keys []Quad, hashes []uint32) {
	for i := range keys {
		hashes[i] = hashQuad(&keys[i])
	}
}

// matchGeneric finds, for each hash, the first slot of its row that is free
// or has that hash, or else the row's last. It notes that place and its ID.
func matchGeneric(t *table, hashes, places []uint32, ids []ID) {
	for i, hash := range hashes {
		places[i] = t.home(hash)
		ids[i] = t.load(places[i]).id() // only to fetch the row
	}
	for i, hash := range hashes {
		at := places[i]
		s := t.load(at)
		for s != 0 && s.hash() != hash && at%rowSlots != rowSlots-1 {
			at++
			s = t.load(at)
		}
		places[i], ids[i] = at, s.id()
	}
}

// checkGeneric lists the keys whose candidate is not the right node. The empty
// square is in no table, so it makes that one's ID zero.
func checkGeneric(nodes []node, keys []Quad, ids []ID, misses *[passWidth]uint8) []uint8 {
	n := uint(0)
	for i := range keys {
		north, south := keys[i].north(), keys[i].south()
		ids[i] &= -ID(nonZero(north | south))
		candidate := &nodes[ids[i]].quad
		misses[n%passWidth] = uint8(i)
		n += nonZero((north ^ candidate.north()) | (south ^ candidate.south()))
	}
	return misses[:n]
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
