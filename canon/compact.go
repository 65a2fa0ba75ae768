package canon

import "iter"

// Compact keeps only the given squares, which come in rising order and start
// with the empty one, and numbers them afresh from zero. Above the leaves,
// rewrite gives the new quad and note of each, since the level below is being
// renumbered too. The memory stays with the bucket until [Bucket.Resize], and
// nothing can be added until [Bucket.Grow].
//
// Different buckets may be compacted at the same time.
func (b *Bucket) Compact(keep iter.Seq[ID], rewrite func(Quad, uint32) (Quad, uint32)) {
	next, stamps := ID(0), b.stamps.Items
	for id := range keep {
		if b.leafBytes > 0 {
			copy(b.Leaf(next), b.Leaf(id))
		} else {
			n := &b.nodes[next]
			n.quad, n.note = rewrite(b.nodes[id].quad, b.nodes[id].note)
		}
		stamps[next] = uint8(max(int(stamps[id])-sweepAge, 0))
		next++
	}
	clear(stamps[next:b.Size()])
	clear(b.items()[int(next)*b.itemBytes() : b.Size()*b.itemBytes()])
	b.size.Store(int64(next))
	b.survivors, b.capacity = int(next), 0
	b.epoch++
}
