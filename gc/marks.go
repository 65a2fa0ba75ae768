package gc

import (
	"math/bits"

	"github.com/hashlife/hashlife/canon"
)

// marks is the set of IDs that survive in one bucket.
type marks struct {
	words  []uint64
	before []uint32 // how many marks precede each word
}

// newMarks marks the empty square, and those of at least some worth.
func newMarks(worths []uint8, least uint8) marks {
	n := (len(worths) + 63) / 64
	m := marks{make([]uint64, n), make([]uint32, n)}
	for id, worth := range worths {
		m.words[id/64] |= (uint64(least) - 1 - uint64(worth)) >> 63 << (id % 64)
	}
	m.words[0] |= 1
	for i := 1; i < n; i++ {
		m.before[i] = m.before[i-1] + uint32(bits.OnesCount64(m.words[i-1]))
	}
	return m
}

func (m *marks) has(id canon.ID) bool { return m.words[id/64]>>(id%64)&1 != 0 }

// all yields the marked IDs in rising order.
func (m *marks) all(yield func(canon.ID) bool) {
	for i, word := range m.words {
		for ; word != 0; word &= word - 1 {
			if !yield(canon.ID(i*64 + bits.TrailingZeros64(word))) {
				return
			}
		}
	}
}

// rank returns the new ID of a survivor: the number of marks below it.
func (m *marks) rank(id canon.ID) canon.ID {
	return canon.ID(m.before[id/64]) + canon.ID(bits.OnesCount64(m.words[id/64]&(1<<(id%64)-1)))
}

func (m *marks) rankQuad(q canon.Quad) canon.Quad {
	return canon.Quad{m.rank(q[0]), m.rank(q[1]), m.rank(q[2]), m.rank(q[3])}
}

// rankNote renumbers a RESULT, or forgets it if its square does not survive.
func (m *marks) rankNote(note uint32) uint32 {
	switch result := canon.ID(note); {
	case result >= canon.MaxID:
		return note
	case m.has(result):
		return uint32(m.rank(result))
	default:
		return canon.Blank
	}
}
