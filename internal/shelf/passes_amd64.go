//go:build !purego && !race

package shelf

// The race detector cannot see into assembly, so it gets the plain Go passes.

import "github.com/hashlife/hashlife/internal/cpu"

// Prefetch starts to load squares that will be read soon.
func (s *Shelf) Prefetch(ids []ID) {
	if instructions == cpu.Generic || len(ids) == 0 {
		prefetchGeneric(s.Items(), s.ItemBytes(), ids)
		return
	}
	prefetchAVX2((*uint32)(&ids[0]), len(ids), &s.Items()[0], s.ItemBytes())
}

// Notes reads the notes of squares. It lists the indexes of those that are no
// ID in open, which is as long as ids, and returns how many it listed.
func (s *Shelf) Notes(ids, notes []ID, open []uint32) int {
	if instructions == cpu.Generic || len(ids) == 0 {
		return s.notesGeneric(ids, notes, open)
	}
	_, _ = notes[len(ids)-1], open[len(ids)-1]
	return notesAVX2((*uint32)(&s.Nodes[0].Note), (*uint32)(&ids[0]), len(ids), (*uint32)(&notes[0]), &open[0])
}

// Claim takes the indexes that [Shelf.Notes] left open. It changes each blank note
// to Pending, lists those squares in claimed, and returns how many they are.
func (s *Shelf) Claim(ids []ID, open []uint32, claimed []ID) int {
	if instructions == cpu.Generic || len(open) == 0 {
		return s.claimGeneric(ids, open, claimed)
	}
	_ = claimed[len(open)-1]
	return claimAVX2((*uint32)(&s.Nodes[0].Note), (*uint32)(&ids[0]), len(open), &open[0], (*uint32)(&claimed[0]))
}

// Reread reads the open notes again, from the last, until one is still no ID. It
// returns how many stay open.
func (s *Shelf) Reread(ids []ID, open []uint32, notes []ID) int {
	if instructions == cpu.Generic || len(open) == 0 {
		return s.rereadGeneric(ids, open, notes)
	}
	_ = notes[len(ids)-1]
	return rereadAVX2((*uint32)(&s.Nodes[0].Note), (*uint32)(&ids[0]), len(open), &open[0], (*uint32)(&notes[0]))
}

// Overlaps takes blocks of four squares of this shelf, and writes five keys for
// each: the squares of the same size at its north, west, centre, east and south.
func (s *Shelf) Overlaps(blocks, keys []Quad) {
	if instructions == cpu.Generic || len(blocks) == 0 {
		s.overlapsGeneric(blocks, keys)
		return
	}
	_ = keys[5*len(blocks)-1]
	overlapsAVX2((*uint32)(&s.Nodes[0].Quad[0]), (*uint32)(&blocks[0][0]), len(blocks), (*uint32)(&keys[0][0]))
}

// Nines makes grids of three squares by three, column by column. It takes the five
// that [Shelf.Overlaps] names for each, and its corners.
func Nines(fives []ID, corners []Quad, nines []ID) {
	n := len(corners)
	if instructions == cpu.Generic || n == 0 {
		ninesGeneric(fives, corners, nines)
		return
	}
	_, _ = fives[5*n-1], nines[9*n-1]
	ninesAVX2((*uint32)(&fives[0]), (*uint32)(&corners[0][0]), n, (*uint32)(&nines[0]))
}

// Fours takes such grids, and writes the four keys of two by two in each.
func Fours(nines []ID, keys []Quad) {
	n := len(nines) / 9
	if instructions == cpu.Generic || n == 0 {
		foursGeneric(nines, keys)
		return
	}
	_ = keys[4*n-1]
	foursAVX2((*uint32)(&nines[0]), n, (*uint32)(&keys[0][0]))
}
