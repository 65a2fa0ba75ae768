package canon

import (
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/cespare/xxhash/v2"

	"github.com/hashlife/hashlife/internal/arena"
)

const (
	rowSlots = 12
	rowLoad  = 9 // the most squares per row, on average
	rowBytes = 64
)

// A row is one cache line of a table. Each slot is an ID, or zero if it is
// free, and a tag: a byte of the square's hash that is never zero. Slots are
// filled in order, and never change afterwards.
type row struct {
	tags [3]uint32 // a byte for each slot, from the lowest
	put  uint32    // how many squares were sent here while the table was being built
	ids  [rowSlots]ID
}

var _ [rowBytes]byte = [unsafe.Sizeof(row{})]byte{}

func tagOf(hash uint64) uint8 { return max(uint8(hash), 1) }

// tag returns the tag of a slot. It is zero for a moment after another
// goroutine has filled the slot.
func (r *row) tag(slot uint32) uint8 {
	return uint8(atomic.LoadUint32(&r.tags[slot/4]) >> (slot % 4 * 8))
}

func (r *row) id(slot uint32) ID { return ID(atomic.LoadUint32((*uint32)(&r.ids[slot]))) }

// first returns the first slot that is free or has the tag, or else the last.
// It compares eight tags at a time, and does not branch.
func (r *row) first(tag uint8) uint32 {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	find := func(tags uint64) uint32 {
		other := tags ^ uint64(tag)*ones
		return uint32(bits.TrailingZeros64(((tags-ones)&^tags|(other-ones)&^other)&tops)) / 8
	}
	low := find(uint64(atomic.LoadUint32(&r.tags[0])) | uint64(atomic.LoadUint32(&r.tags[1]))<<32)
	high := find(uint64(atomic.LoadUint32(&r.tags[2]) & 0xffffff))
	return low + high*(low/8)
}

// fill writes a slot that was seen to be free. It fails only if the table is
// shared and another goroutine came first.
func (r *row) fill(slot uint32, tag uint8, id ID, shared bool) bool {
	if !shared {
		r.ids[slot] = id
	} else if !atomic.CompareAndSwapUint32((*uint32)(&r.ids[slot]), 0, uint32(id)) {
		return false
	}
	publishByte(&r.tags, slot, tag)
	return true
}

// A table leads from a hash to an ID. The hash picks a row, and the square lies
// in the first slot from there on that was free when it came. Rows seldom
// overflow, so one cache line nearly always answers.
type table struct{ arena.Array[row] }

// A place is a row's index times 16, plus a slot.
type place uint32

func (p place) slot() uint32 { return uint32(p % 16) }

func (t *table) row(p place) *row { return &t.Items[p/16] }

// home returns the first slot of a hash's row.
func (t *table) home(hash uint64) place { return place(hash>>32*uint64(len(t.Items))>>32) * 16 }

func (t *table) after(p place) place {
	if p.slot() < rowSlots-1 {
		return p + 1
	}
	if int(p/16+1) == len(t.Items) {
		return 0
	}
	return (p | 15) + 1
}

// candidate returns the first slot from p on that is free, with ID zero, or
// that may hold a square with the given hash.
func (t *table) candidate(p place, hash uint64) (place, ID) {
	for tag := tagOf(hash); ; p = t.after(p) {
		r := t.row(p)
		if p.slot() == 0 {
			p += place(r.first(tag))
		}
		if stored := r.tag(p.slot()); stored == 0 || stored == tag {
			return p, r.id(p.slot())
		}
	}
}

// put adds a square to a table that is being built, and that nobody searches yet.
func (t *table) put(hash uint64, id ID, shared bool) {
	for p := t.home(hash); ; p = t.after(p | 15) {
		r := t.row(p)
		var slot uint32
		if shared {
			slot = atomic.AddUint32(&r.put, 1) - 1
		} else {
			slot = r.put
			r.put++
		}
		if slot < rowSlots {
			r.fill(slot, tagOf(hash), id, false)
			return
		}
	}
}

func hashLeaf(leaf []byte) uint64 { return xxhash.Sum64(leaf) }

// hashQuad is XXH64 for exactly 16 bytes: the quad's IDs, little-endian. The
// library's general version costs several times as much for so short a key.
func hashQuad(q *Quad) uint64 {
	const (
		prime1 = 0x9E3779B185EBCA87
		prime2 = 0xC2B2AE3D27D4EB4F
		prime3 = 0x165667B19E3779F9
		prime4 = 0x85EBCA77C2B2AE63
		prime5 = 0x27D4EB2F165667C5
	)
	north := bits.RotateLeft64(q.north()*prime2, 31) * prime1
	south := bits.RotateLeft64(q.south()*prime2, 31) * prime1
	h := prime5 + uint64(unsafe.Sizeof(*q))
	h = bits.RotateLeft64(h^north, 27)*prime1 + prime4
	h = bits.RotateLeft64(h^south, 27)*prime1 + prime4
	h = (h ^ h>>33) * prime2
	h = (h ^ h>>29) * prime3
	return h ^ h>>32
}
