package canon

// Once a bucket has been swept, memory is known to be short. From then on it
// keeps a stamp for each square, which says how lately the square was wanted.

// A square that has outlived a sweep and is wanted again has proved its worth.
// It outranks new squares, most of which are never wanted twice, for some five
// sweeps. Ranking by last use alone did up to twice the work on the
// large engineered patterns.
const (
	newStamp    = 128
	provenStamp = 254
	sweepAge    = 24 // what a stamp loses at each compaction
)

// Touch records that squares are wanted now. Goroutines may overwrite one
// another's stamps, and any of them is as good.
//
//go:norace
func (b *Bucket) Touch(ids []ID) {
	if b.survivors == 0 {
		return
	}
	stamps, survivors, now := b.stamps.Items, ID(b.survivors), b.stampAt(b.Size())
	for _, id := range ids {
		old := uint8(int32(id-survivors) >> 31) // all ones for a survivor; a branch here is mispredicted
		stamps[id] = now&^old | provenStamp&old
	}
}

// stampAt tells the time by how much of its spare room the bucket has used.
func (b *Bucket) stampAt(size int) uint8 {
	room := max(b.capacity, b.Size()) - b.survivors
	return uint8(newStamp + sweepAge*(size-b.survivors)/max(room, 1))
}

// Recency returns a byte for each square, below 255, which is higher the more
// lately the square was wanted. A bucket that has never been compacted goes by
// the order in which its squares came. The caller may change the bytes, and
// must then compact the bucket, which keeps and ages those of the survivors.
func (b *Bucket) Recency() []uint8 {
	stamps := b.stamps.Items[:b.Size()]
	if b.survivors == 0 {
		for id := range stamps {
			stamps[id] = b.stampAt(id)
		}
	}
	return stamps
}
