package canon

import "iter"

// Compact keeps only the given squares, which come in rising order and start
// with the empty one, and numbers them afresh from zero. Above the leaves,
// rewrite gives the new quad and note of each, since the level below is being
// renumbered too. Nothing can be added until the bucket has grown again.
func (b *Bucket) Compact(keep iter.Seq[ID], rewrite func(Quad, uint32) (Quad, uint32)) {
	b.table.Free(b.budget)
	b.capacity = 0
	b.epoch++
	next := ID(0)
	for id := range keep {
		if b.leafBytes > 0 {
			copy(b.Leaf(next), b.Leaf(id))
		} else {
			n := &b.nodes[next]
			n.quad, n.note = rewrite(b.nodes[id].quad, b.nodes[id].note)
		}
		next++
	}
	size := b.Size()
	b.size.Store(int64(next))
	if next == 1 {
		b.clear()
		return
	}
	_ = b.resizeArena(int(next)) // if it cannot shrink, the larger arena serves as well
	items, item := b.items(), b.itemBytes()
	clear(items[int(next)*item : min(len(items), size*item)])
}
