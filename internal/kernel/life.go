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
//
// That comes to 17 operations a row.

import (
	"encoding/binary"
	"math/bits"

	"github.com/hashlife/hashlife/canon"
)

// A block is one plane of four leaves: 64 rows, with bit x for column x.
type block [64]uint64

// load joins the leaves of q. Leaf 0 is at the start of plane, and each next
// one is stride bytes on.
func (b *block) load(plane []byte, stride int, q canon.Quad) {
	for half := range 2 {
		west := (*[planeBytes]byte)(plane[int(q[2*half])*stride:])
		east := (*[planeBytes]byte)(plane[int(q[2*half+1])*stride:])
		rows := (*[32]uint64)(b[32*half:])
		for y := range rows {
			rows[y] = uint64(binary.LittleEndian.Uint32(west[4*y:4*y+4])) |
				uint64(binary.LittleEndian.Uint32(east[4*y:4*y+4]))<<32
		}
	}
}

// storeCentre writes the middle 32×32 cells as a plane of a leaf.
func (b *block) storeCentre(plane []byte) {
	out := (*[planeBytes]byte)(plane)
	for y := range 32 {
		binary.LittleEndian.PutUint32(out[4*y:4*y+4], uint32(b[16+y]>>16))
	}
}

// occupied returns a mask of the rows that have a cell in the given columns.
func (b *block) occupied(columns uint64) (rows uint64) {
	for y, row := range b {
		rows |= uint64(bit(row&columns != 0)) << y
	}
	return rows
}

// centre returns a mask of the middle 32 of 64 rows or columns, and a margin on
// either side.
func centre(margin int) uint64 {
	return ^uint64(0) >> ((32 - 2*margin) & 63) << ((16 - margin) & 63)
}

type lifeGeneric struct{}

func (l lifeGeneric) clone() stepper { return l }

func (lifeGeneric) step(dst, leaves []byte, blocks []canon.Quad, generations int, _ bool) {
	var now, next block
	for i, q := range blocks {
		now.load(leaves, planeBytes, q)
		lifeBlock(&now, &next, generations).storeCentre(dst[i*planeBytes:])
	}
}

// lifeBlock steps now, and returns whichever of the two blocks has the result.
//
// The blocks take turns, so each generation overwrites the one two before it. A
// row needs no work unless it, or one beside it, was different then. That skips
// empty space, still lifes and blinkers, which are most of most blocks.
func lifeBlock(now, next *block, generations int) *block {
	*next = *now
	changed := now.occupied(centre(generations)) // bit y is for row y
	for margin := generations - 1; margin >= 0; margin-- {
		wanted := centre(margin) // both the rows and the columns that still matter
		due := (changed<<1 | changed | changed>>1) & wanted
		changed = 0
		for due != 0 {
			// Take the first run of rows, bridging gaps too short to be worth a stop.
			first := bits.TrailingZeros64(due)
			run := due >> first
			end := first + bits.TrailingZeros64(^(run | run>>1 | run>>2))
			changed |= lifeRows(next, now, first, end, wanted)
			due &= ^uint64(0) << (end & 63)
		}
		now, next = next, now
	}
	return now
}

// lifeRows steps the rows from first up to end, and one more if that completes
// a pair. It returns a mask that covers the rows whose given columns it changed
// in next.
func lifeRows(next, now *block, first, end int, columns uint64) (changed uint64) {
	aOdd, aMixed, aMany := across(now[(first-1)&63])
	bOdd, _, bMany := across(now[first&63])
	ab := aOdd ^ bOdd
	for y := first; y < end; y += 2 {
		cOdd, cMixed, cMany := across(now[(y+1)&63])
		bc, oneMany, bothMany := bOdd^cOdd, bMany^cMany, bMany&cMany
		b := lives(now[y&63], ab^cOdd, ab|bc, aMixed, aMany^oneMany, bothMany)
		difference := next[y&63] ^ b
		next[y&63] = b

		dOdd, dMixed, dMany := across(now[(y+2)&63])
		cd := cOdd ^ dOdd
		c := lives(now[(y+1)&63], bc^dOdd, bc|cd, dMixed, dMany^oneMany, bothMany)
		difference |= next[(y+1)&63] ^ c
		next[(y+1)&63] = c

		if difference&columns != 0 {
			changed |= 3 << (y & 63)
		}
		ab, aMixed, aMany, bOdd, bMany = cd, cMixed, cMany, dOdd, dMany
	}
	return changed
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
