package canon

import (
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/cespare/xxhash/v2"

	"github.com/hashlife/hashlife/internal/arena"
)

// A slot is a square's hash in its high half and its ID in the low half, or
// zero if it is free. No hash is zero.
type slot uint64

func newSlot(hash uint32, id ID) slot { return slot(hash)<<32 | slot(id) }
func (s slot) hash() uint32           { return uint32(s >> 32) }
func (s slot) id() ID                 { return ID(s) }

const (
	rowSlots = 8 // a row is one cache line
	rowBytes = 8 * rowSlots
	rowLoad  = 5 // the most squares per row, on average
)

// A table is rows of slots. A hash picks a row, and a square lies in the first
// slot from there on that was free when it came. Rows seldom overflow, so one
// cache line nearly always answers. Slots never change once filled, which lets
// many goroutines read and fill them without a lock.
type table struct{ arena.Array[slot] }

func (t *table) rows() int { return len(t.Items) / rowSlots }

// home returns the first slot of a hash's row. It keeps the order of hashes,
// so copying one table into a larger one goes through both in order.
func (t *table) home(hash uint32) uint32 {
	return uint32(uint64(hash)*uint64(t.rows())>>32) * rowSlots
}

func (t *table) after(at uint32) uint32 {
	if at++; int(at) == len(t.Items) {
		return 0
	}
	return at
}

func (t *table) load(at uint32) slot { return slot(atomic.LoadUint64((*uint64)(&t.Items[at]))) }

// fill writes a slot that was seen to be free. It fails only if the table is
// shared and another goroutine came first.
func (t *table) fill(at uint32, s slot, shared bool) bool {
	if shared {
		return atomic.CompareAndSwapUint64((*uint64)(&t.Items[at]), 0, uint64(s))
	}
	t.Items[at] = s
	return true
}

// put adds a slot that is known to be new, at or after the given place.
func (t *table) put(at uint32, s slot, shared bool) {
	for t.load(at) != 0 || !t.fill(at, s, shared) {
		at = t.after(at)
	}
}

func shorten(hash uint64) uint32 { return uint32(hash>>32) | 1 }

func hashLeaf(leaf []byte) uint32 { return shorten(xxhash.Sum64(leaf)) }

func hashQuad(q *Quad) uint32 { return shorten(xxh64(q)) }

// xxh64 is XXH64 for exactly 16 bytes: the quad's IDs, little-endian. The
// library's general version costs several times as much for so short a key.
func xxh64(q *Quad) uint64 {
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
