package kernel

// This file decides which cells to step, for every rule whose leaves are bit planes.
//
// Blocks are laid one below the other in a strip, 64 cells wide, with the halves
// that they share (stacks.go) laid once. Two copies of the strip take turns, so
// each generation overwrites the one two before it. A row needs no work unless
// it, or one beside it, was different then. That skips empty space, still lifes
// and blinkers, which are most of most blocks. The rows that are left are
// stepped in bands of four, from a list, so that no branch depends on the cells.

import (
	"slices"

	"github.com/hashlife/hashlife/canon"
	"github.com/hashlife/hashlife/internal/cpu"
)

const (
	bandRows    = 4
	halfBands   = 32 / bandRows
	stripBands  = 256 // so that a byte names one
	stripHalves = stripBands / halfBands
)

// A strip is the state of some blocks that are being stepped together.
type strip struct {
	level     cpu.Level
	now, next []sheet // by plane

	room   int // for halves
	height int // in halves
	halves [stripHalves]half
	roles  [stripHalves]role
	norths [stripHalves]uint8 // the north half of each block

	changed [1 + stripBands + 1]uint8 // a bit for each row of each band, from changed[1]
	bands   [stripBands + halfBands]uint8
	stacker
}

// A role says where in its stack a half is.
type role uint8

const (
	absent role = iota
	middle
	top
	foot
)

func newStrip(level cpu.Level, planes int) *strip {
	return &strip{level: level, room: stripHalves, now: make([]sheet, planes), next: make([]sheet, planes)}
}

// each is [Kernel.Step], given a function that loads s.now and advances it. That
// is told the north half of each block in the strip.
func (s *strip) each(dst []byte, blocks []canon.Quad, advance func(norths []uint8)) {
	stride := len(s.now) * planeBytes
	for batch := range slices.Chunk(blocks, mostStacked) {
		for order := s.sort(batch); len(order) > 0; {
			laid := s.lay(batch, order)
			advance(s.norths[:laid])
			for p := range s.now {
				s.now[p].store(s.level, dst[p*planeBytes:], stride, order[:laid], s.norths[:laid])
			}
			order = order[laid:]
		}
		dst = dst[len(batch)*stride:]
	}
}

// lay fills the strip with blocks in the given order, and returns how many fit.
func (s *strip) lay(blocks []canon.Quad, order []uint16) (laid int) {
	clear(s.roles[:])
	height, last := uint(0), ^half(0)
	for ; laid < len(order) && height+2 <= uint(s.room); laid++ {
		q := &blocks[order[laid]]
		apart := uint(bit(north(q) != last)) // or else its north half is there already
		at := (height + apart - 1) % stripHalves
		last, height = south(q), at+2
		s.norths[laid] = uint8(at)
		s.halves[at], s.roles[at] = north(q), middle+role(apart)
		s.halves[at+1], s.roles[at+1] = last, foot
	}
	s.height = int(height)
	return laid
}

// load copies the cells of the halves that are laid, and marks the rows that are not empty.
func (s *strip) load(leaves []byte) {
	clear(s.changed[:])
	for p := range s.now {
		s.loadPlane(p, leaves[p*planeBytes:], len(s.now)*planeBytes)
	}
}

// changes returns where the bands' changed rows are marked.
func (s *strip) changes() *changes { return (*changes)(s.changed[1:]) }

// centre returns a mask of the middle 32 of 64 columns, and a margin on either side.
func centre(margin int) uint64 {
	return ^uint64(0) >> ((32 - 2*margin) & 63) << ((16 - margin) & 63)
}
