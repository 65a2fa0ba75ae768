package canon

import (
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/hashlife/hashlife/internal/arena"
)

const (
	rowSlots = 12
	rowLoad  = 9 // the most squares per row, on average
	rowBytes = 64
	pageRows = 2 << 20 / rowBytes // on a huge page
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

// tag returns the tag of a slot. It is zero for a moment after another
// goroutine has filled the slot.
func (r *row) tag(slot uint32) uint8 {
	return uint8(atomic.LoadUint32(&r.tags[slot/4]) >> (slot % 4 * 8))
}

func (r *row) id(slot uint32) ID { return ID(atomic.LoadUint32((*uint32)(&r.ids[slot]))) }

// first returns the first slot that is free or has the tag, or else the last.
func (r *row) first(tag uint8) uint32 {
	low := firstOfEight(r.lowTags(), tag)
	return low + firstOfEight(r.highTags(), tag)*(low/8)
}

func (r *row) lowTags() uint64 {
	return uint64(atomic.LoadUint32(&r.tags[0])) | uint64(atomic.LoadUint32(&r.tags[1]))<<32
}

// highTags gives the last slot as free.
func (r *row) highTags() uint64 { return uint64(atomic.LoadUint32(&r.tags[2]) & 0xffffff) }

// firstOfEight returns which byte of tags is the first that is zero or the
// given tag, or else 8. It does not branch.
func firstOfEight(tags uint64, tag uint8) uint32 {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	other := tags ^ uint64(tag)*ones
	return uint32(bits.TrailingZeros64(((tags-ones)&^tags|(other-ones)&^other)&tops)) / 8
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
// overflow, so one cache line nearly always answers. Row 0 stays empty.
type table struct{ arena.Array[row] }

// homes returns how many rows a hash can pick.
func (t *table) homes() int { return len(t.Items) - 1 }

// room returns how many squares the table is for.
func (t *table) room() int { return max(t.homes(), 0) * rowLoad }

// rowsFor is the inverse of room.
func rowsFor(squares int) int { return 1 + (squares+rowLoad-1)/rowLoad }

// evenRoom returns the room near n of a table whose size is a power of two. A table
// uses all of its pages, so one that is just over a huge page would cost two.
func evenRoom(n int) int {
	rows := rowsFor(n)
	return (1<<(bits.Len(uint(rows+rows*2/5))-1) - 1) * rowLoad
}

// A place is a row's index times 16, plus a slot.
type place uint32

func (p place) slot() uint32 { return uint32(p % 16) }

func (t *table) row(p place) *row { return &t.Items[p/16] }

// A probe is a search under way: a place, and above it the tag that is sought.
type probe uint64

// nowhere is the probe of the empty square. It finds a free slot in row 0, and
// so the right ID, without being a special case.
const nowhere probe = 0

func (p probe) place() place { return place(p) }
func (p probe) tag() uint8   { return uint8(p >> 32) }

func (p probe) movedTo(at place) probe { return p>>32<<32 | probe(at) }

// probe starts a search at the first slot of a hash's row.
func (t *table) probe(hash uint64) probe {
	return probe((1+hash>>32*uint64(t.homes())>>32)*16 | max(hash&0xff, 1)<<32)
}

func (t *table) after(p place) place {
	if p.slot() < rowSlots-1 {
		return p + 1
	}
	if int(p/16+1) == len(t.Items) {
		return 16
	}
	return (p | 15) + 1
}

// candidate moves a probe to the first slot from its own on that is free, or that
// may hold a square with its tag.
func (t *table) candidate(p probe) probe {
	for at := p.place(); ; at = t.after(at) {
		r := t.row(at)
		if at.slot() == 0 {
			at += place(r.first(p.tag()))
		}
		if stored := r.tag(at.slot()); stored == 0 || stored == p.tag() {
			return p.movedTo(at)
		}
	}
}

// onward moves a probe to its next candidate.
func (t *table) onward(p probe) probe { return t.candidate(p.movedTo(t.after(p.place()))) }

// put adds a square to a table that is being built, and that nobody searches yet.
func (t *table) put(p probe, id ID, shared bool) {
	for at := p.place(); ; at = t.after(at | 15) {
		r := t.row(at)
		var slot uint32
		if shared {
			slot = atomic.AddUint32(&r.put, 1) - 1
		} else {
			slot = r.put
			r.put++
		}
		if slot < rowSlots {
			r.fill(slot, p.tag(), id, false)
			return
		}
	}
}
