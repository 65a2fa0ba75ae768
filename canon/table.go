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
	hintBits = 24                 // at most
	pageRows = 2 << 20 / rowBytes // on a huge page
)

// A row is one cache line of a table. Each slot is an entry, or zero if it is
// free, and a tag: a byte of the square's hash that is never zero. Slots are
// filled in order, and never change afterwards.
type row struct {
	tags    [3]uint32 // a byte for each slot, from the lowest
	put     uint32    // how many squares were sent here while the table was being built
	entries [rowSlots]uint32
}

var _ [rowBytes]byte = [unsafe.Sizeof(row{})]byte{}

// tag returns the tag of a slot. It is zero for a moment after another
// goroutine has filled the slot.
func (r *row) tag(slot uint32) uint8 {
	return uint8(atomic.LoadUint32(&r.tags[slot/4]) >> (slot % 4 * 8))
}

func (r *row) entry(slot uint32) uint32 { return atomic.LoadUint32(&r.entries[slot]) }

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
func (r *row) fill(slot uint32, tag uint8, entry uint32, shared bool) bool {
	if !shared {
		r.entries[slot] = entry
	} else if !atomic.CompareAndSwapUint32(&r.entries[slot], 0, entry) {
		return false
	}
	publishByte(&r.tags, slot, tag)
	return true
}

// A table leads from a hash to an ID. The hash picks a row, and the square lies
// in the first slot from there on that was free when it came. Rows seldom
// overflow, so one cache line nearly always answers. Row 0 stays empty.
//
// An entry is an ID and, in the high bits that no ID needs, a hint: the bits of the
// hash that come after those that picked the row. See split.go.
type table struct {
	arena.Array[row]
	homes int    // how many rows a hash can pick
	hints uint32 // the bits of an entry that are its hint
}

// resize gives the table memory for n squares. It must then be built again.
func (t *table) resize(budget *arena.Budget, n int) error {
	err := t.Resize(budget, rowsFor(n))
	t.homes = max(len(t.Items)-1, 0)
	t.hints = hintsFor(t.homes)
	return err
}

func hintsFor(homes int) uint32 { return ^uint32(0) << max(bits.Len(uint(homes*rowLoad)), 32-hintBits) }

// room returns how many squares the table is for.
func (t *table) room() int { return t.homes * rowLoad }

// entry returns the entry for a square that a probe has found a place for.
func (t *table) entry(p probe, id ID) uint32 { return uint32(p>>32)&t.hints | uint32(id) }

// id returns the ID at a place, or zero.
func (t *table) id(p place) ID { return ID(t.row(p).entry(p.slot()) &^ t.hints) }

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

// A probe is a search under way: a place, above it the tag that is sought, and above that a hint.
type probe uint64

// nowhere is the probe of the empty square. It finds a free slot in row 0, and
// so the right ID, without being a special case.
const nowhere probe = 0

func (p probe) place() place { return place(p) }
func (p probe) tag() uint8   { return uint8(p >> 32) }

// movedTo drops the hint if the place is in another row.
func (p probe) movedTo(at place) probe {
	if at/16 != p.place()/16 {
		p = probe(p.tag()) << 32
	}
	return p>>32<<32 | probe(at)
}

// probe starts a search at the first slot of a hash's row.
func (t *table) probe(hash uint64) probe {
	home := hash >> 32 * uint64(t.homes) // with 32 bits after the point
	return probe((1+home>>32)*16 | max(hash&0xff, 1)<<32 | home>>(32-hintBits)<<(64-hintBits))
}

func (t *table) after(p place) place {
	if p.slot() < rowSlots-1 {
		return p + 1
	}
	if int(p/16) == t.homes {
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
	for ; ; p = p.movedTo(t.after(p.place() | 15)) {
		r := t.row(p.place())
		var slot uint32
		if shared {
			slot = atomic.AddUint32(&r.put, 1) - 1
		} else {
			slot = r.put
			r.put++
		}
		if slot < rowSlots {
			r.fill(slot, p.tag(), t.entry(p, id), false)
			return
		}
	}
}
