package gc

import (
	"iter"
	"math/bits"

	"github.com/hashlife/hashlife/canon"
	"github.com/hashlife/hashlife/internal/shelf"
)

// marks is a set of the IDs of one shelf.
type marks struct {
	words  []uint64
	before []uint32 // how many marks precede each word, and then how many there are
}

// newMarks returns a set of IDs below size that holds the empty square.
func newMarks(size int) marks {
	m := marks{words: make([]uint64, (size+63)/64)}
	m.add(0)
	return m
}

func (m *marks) add(id canon.ID)      { m.words[id/64] |= 1 << (id % 64) }
func (m *marks) has(id canon.ID) bool { return m.words[id/64]>>(id%64)&1 != 0 }

// addWorthy adds the squares of at least some worth. First is a multiple of 64.
func (m *marks) addWorthy(first int, worths []uint8, least uint8) {
	for i := 0; i < len(worths); i += 64 {
		var word uint64
		for j, worth := range worths[i:min(i+64, len(worths))] {
			word |= (uint64(least) - 1 - uint64(worth)) >> 63 << (j & 63)
		}
		m.words[(first+i)/64] |= word
	}
}

// count readies the set for rank, once nothing more will be added.
func (m *marks) count() {
	m.before = make([]uint32, len(m.words)+1)
	for i, word := range m.words {
		m.before[i+1] = m.before[i] + uint32(bits.OnesCount64(word))
	}
}

func (m *marks) size() int { return int(m.before[len(m.words)]) }

// between yields the marked IDs of a range in rising order. It starts at a
// multiple of 64, and ends at one or past the last ID.
func (m *marks) between(from, to int) iter.Seq[canon.ID] {
	return func(yield func(canon.ID) bool) {
		for i := from / 64; i < min((to+63)/64, len(m.words)); i++ {
			for word := m.words[i]; word != 0; word &= word - 1 {
				if !yield(canon.ID(i*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// rank returns the new ID of a survivor: the number of marks below it.
func (m *marks) rank(id canon.ID) canon.ID {
	return canon.ID(m.before[id/64]) + canon.ID(bits.OnesCount64(m.words[id/64]&(1<<(id%64)-1)))
}

// rankNote renumbers a RESULT, or forgets it if its square does not survive.
func (m *marks) rankNote(note canon.ID) canon.ID {
	switch {
	case note >= shelf.MaxID:
		return note
	case m.has(note):
		return m.rank(note)
	default:
		return shelf.Blank
	}
}
