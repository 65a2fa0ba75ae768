package kernel

// This file is B3/S23 in plain Go, with a row of 64 cells in a uint64.
//
// The cell and the eight around it must total 3, or 4 if the cell is live. Each
// row is first counted across, three cells at a time. Rows are then stepped in
// pairs, because the work on rows b and c serves the results of both:
//
//	a  ─┐
//	b   ├ next b  ─┐
//	c  ─┘          ├ next c
//	d             ─┘

import "github.com/hashlife/hashlife/canon"

// lifeStepper steps a strip two generations at a time. Life is so cheap that
// finding the due bands for each generation would cost more than it saves.
type lifeStepper struct{ *strip }

func (l lifeStepper) clone() stepper { return lifeStepper{newStrip(l.level, 1)} }

func (l lifeStepper) step(dst, leaves []byte, blocks []canon.Quad, generations int, _ bool) {
	l.each(dst, leaves, blocks, func() {
		now, next := l.now[0], l.next[0]
		for left := generations; left > 0; left -= 2 {
			bands := l.due(2, left-1)
			if len(bands) == 0 {
				break
			}
			life(l.level, next, now, bands)
			if clear(l.changed[:]); left > 2 {
				watchLife(l.level, now, next, bands, l.changes(), centre(left-2))
			} else if left == 2 {
				life(l.level, now, next, bands)
			}
		}
		if generations%2 == 1 {
			l.now, l.next = l.next, l.now
		}
	})
}

// lifeGeneric writes the next generation of some bands of from.
func lifeGeneric(to, from *sheet, bands []uint8) {
	for _, b := range bands {
		lifeBand(to.band(b), from.around(b))
	}
}

// watchLifeGeneric is lifeGeneric, and says which rows it changes in the given columns.
func watchLifeGeneric(to, from *sheet, bands []uint8, changed *changes, columns uint64) {
	for _, b := range bands {
		next := to.band(b)
		old := *next
		lifeBand(next, from.around(b))
		changed[b] = occupied((old[0]^next[0])&columns, (old[1]^next[1])&columns, (old[2]^next[2])&columns, (old[3]^next[3])&columns)
	}
}

// lifeBand is written out for both pairs, since the compiler does not unroll loops.
func lifeBand(next *band, rows *[bandRows + 2]uint64) {
	aOdd, aMixed, aMany := across(rows[0])
	bOdd, _, bMany := across(rows[1])
	cOdd, cMixed, cMany := across(rows[2])
	ab, bc, oneMany, bothMany := aOdd^bOdd, bOdd^cOdd, bMany^cMany, bMany&cMany
	next[0] = lives(rows[1], ab^cOdd, ab|bc, aMixed, aMany^oneMany, bothMany)
	dOdd, dMixed, dMany := across(rows[3])
	cd := cOdd ^ dOdd
	next[1] = lives(rows[2], bc^dOdd, bc|cd, dMixed, dMany^oneMany, bothMany)

	eOdd, _, eMany := across(rows[4])
	de, oneMany, bothMany := dOdd^eOdd, dMany^eMany, dMany&eMany
	next[2] = lives(rows[3], cd^eOdd, cd|de, cMixed, cMany^oneMany, bothMany)
	fOdd, fMixed, fMany := across(rows[5])
	ef := eOdd ^ fOdd
	next[3] = lives(rows[4], de^fOdd, de|ef, fMixed, fMany^oneMany, bothMany)
}

// across counts each cell with the two beside it. Of those three, odd is set
// where 1 or 3 are live, mixed where 1 or 2 are, and many where 2 or 3 are.
func across(row uint64) (odd, mixed, many uint64) {
	left := row << 1
	fromLeft := left ^ row // set where a cell differs from the one on its left
	fromRight := fromLeft >> 1
	odd, mixed = left^fromRight, fromLeft|fromRight
	return odd, mixed, odd ^ mixed
}

// lives decides a row of cells from the counts of three rows: a pair and one
// outside it.
//
//	odd       the total is odd
//	uneven    some of the three counts are odd and some are even
//	mixed     the outer row is mixed
//	oddMany   one or three of the rows have many
//	bothMany  both rows of the pair have many
//
// The formula came from a search for the smallest circuit, and its proof is the
// test that tries all 512 neighbourhoods.
func lives(cells, odd, uneven, mixed, oddMany, bothMany uint64) uint64 {
	return (odd | cells) &^ (oddMany ^ uneven) & ((uneven | mixed) ^ bothMany)
}
