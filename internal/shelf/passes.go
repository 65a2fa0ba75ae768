package shelf

import (
	"slices"
	"unsafe"

	"github.com/hashlife/hashlife/internal/arena"
	"github.com/hashlife/hashlife/internal/cpu"
)

// These are the plain Go versions of the passes over a batch of squares.

// prefetchGeneric reads a word of each item.
func prefetchGeneric(items []byte, size int, ids []ID) {
	if size%4 == 0 {
		arena.ReadAhead(unsafe.SliceData(items), size, ids)
	}
}

func (s *Shelf) notesGeneric(ids, notes []ID, open []uint32) (n int) {
	nodes, notes := s.Nodes, notes[:len(ids)]
	for i, id := range ids {
		note := nodes[id].ReadNote()
		notes[i], open[n] = note, uint32(i)
		n += int(note / MaxID) // no branch: hits and misses come at random
	}
	return n
}

func (s *Shelf) claimGeneric(ids []ID, open []uint32, claimed []ID) (n int) {
	nodes := s.Nodes
	for _, i := range open {
		if node := &nodes[ids[i]]; node.ReadNote() == Blank {
			node.SetNote(Pending)
			claimed[n] = ids[i]
			n++
		}
	}
	return n
}

func (s *Shelf) rereadGeneric(ids []ID, open []uint32, notes []ID) int {
	nodes, notes := s.Nodes, notes[:len(ids)]
	for n, i := range slices.Backward(open) {
		if notes[i] = nodes[ids[i]].ReadNote(); notes[i] >= MaxID {
			return n + 1
		}
	}
	return 0
}

func (s *Shelf) overlapsGeneric(blocks, keys []Quad) {
	nodes := s.Nodes
	for i := range blocks {
		q, five := &blocks[i], (*[5]Quad)(keys[5*i:])
		nw, ne, sw, se := &nodes[q[0]].Quad, &nodes[q[1]].Quad, &nodes[q[2]].Quad, &nodes[q[3]].Quad
		Join(&five[0], nw[1], ne[0], nw[3], ne[2])
		Join(&five[1], nw[2], nw[3], sw[0], sw[1])
		Join(&five[2], nw[3], ne[2], sw[1], se[0])
		Join(&five[3], ne[2], ne[3], se[0], se[1])
		Join(&five[4], sw[1], se[0], sw[3], se[2])
	}
}

func ninesGeneric(fives []ID, corners []Quad, nines []ID) {
	for i := range corners {
		five, q, grid := (*[5]ID)(fives[5*i:]), &corners[i], (*[9]ID)(nines[9*i:])
		north, west, centre, east, south := five[0], five[1], five[2], five[3], five[4]
		grid[0], grid[3], grid[6] = q[0], north, q[1]
		grid[1], grid[4], grid[7] = west, centre, east
		grid[2], grid[5], grid[8] = q[2], south, q[3]
	}
}

func foursGeneric(nines []ID, keys []Quad) {
	for i := range len(nines) / 9 {
		grid, four := (*[9]ID)(nines[9*i:]), (*[4]Quad)(keys[4*i:])
		Join(&four[0], grid[0], grid[3], grid[1], grid[4])
		Join(&four[1], grid[3], grid[6], grid[4], grid[7])
		Join(&four[2], grid[1], grid[4], grid[2], grid[5])
		Join(&four[3], grid[4], grid[7], grid[5], grid[8])
	}
}

// Join fills in a quad. Assigning a Quad would build it on the stack first, and
// then stall on reading that back in one piece.
func Join(q *Quad, nw, ne, sw, se ID) { q[0], q[1], q[2], q[3] = nw, ne, sw, se }

// instructions chooses among the versions of the passes, where there are several.
var instructions, _ = cpu.Chosen() // a bad choice is reported where a kernel is made
