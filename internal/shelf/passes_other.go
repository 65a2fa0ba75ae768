//go:build !amd64 || purego || race

package shelf

// Prefetch starts to load squares that will be read soon.
func (s *Shelf) Prefetch(ids []ID) { prefetchGeneric(s.Items(), s.ItemBytes(), ids) }

// Notes reads the notes of squares. It lists the indexes of those that are no
// ID in open, which is as long as ids, and returns how many it listed.
func (s *Shelf) Notes(ids, notes []ID, open []uint32) int { return s.notesGeneric(ids, notes, open) }

// Claim changes the blank ones of some open notes to Pending, and lists their squares.
func (s *Shelf) Claim(ids []ID, open []uint32, claimed []ID) int {
	return s.claimGeneric(ids, open, claimed)
}

// Reread reads the open notes again, and returns how many stay open.
func (s *Shelf) Reread(ids []ID, open []uint32, notes []ID) int {
	return s.rereadGeneric(ids, open, notes)
}

// Overlaps takes blocks of four squares of this shelf, and writes five keys for
// each: the squares of the same size at its north, west, centre, east and south.
func (s *Shelf) Overlaps(blocks, keys []Quad) { s.overlapsGeneric(blocks, keys) }

// Nines makes grids of three squares by three, column by column. It takes the five
// that [Shelf.Overlaps] names for each, and its corners.
func Nines(fives []ID, corners []Quad, nines []ID) { ninesGeneric(fives, corners, nines) }

// Fours takes such grids, and writes the four keys of two by two in each.
func Fours(nines []ID, keys []Quad) { foursGeneric(nines, keys) }
