package canon

import "bytes"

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
	stamps, survivors, now := b.stamps.Items, ID(b.survivors), b.now()
	for _, id := range ids {
		old := uint8(int32(id-survivors) >> 31) // all ones for a survivor; a branch here is mispredicted
		stamps[id] = now&^old | provenStamp&old
	}
}

// now tells the time by how much of its spare room the bucket has used.
func (b *Bucket) now() uint8 {
	size := b.Size()
	room := max(b.capacity, size) - b.survivors
	return uint8(newStamp + sweepAge*(size-b.survivors)/max(room, 1))
}

// Recency returns a byte for each square, below 255, which is higher the more
// lately the square was wanted. A bucket that has never been compacted goes by
// the order in which its squares came. The caller may raise the bytes;
// Compact keeps and ages those of the survivors.
func (b *Bucket) Recency() []uint8 {
	stamps := b.stamps.Items[:b.Size()]
	if b.survivors == 0 {
		for part := range sweepAge {
			ids := stamps[part*len(stamps)/sweepAge : (part+1)*len(stamps)/sweepAge]
			for i := range ids {
				ids[i] = uint8(newStamp + part)
			}
		}
	}
	for rest := stamps; ; { // left by a sweep that was given up
		i := bytes.IndexByte(rest, 255)
		if i < 0 {
			break
		}
		rest[i], rest = provenStamp, rest[i+1:]
	}
	return stamps
}
