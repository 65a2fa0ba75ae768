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
	"encoding/binary"
	"math/bits"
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
	now, next []*sheet // by plane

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
	middle role = iota
	top
	foot
)

func newStrip(level cpu.Level, planes int) *strip {
	s := &strip{level: level}
	for range planes {
		s.now, s.next = append(s.now, new(sheet)), append(s.next, new(sheet))
	}
	return s
}

// each is [Kernel.Step], given a function that advances s.now.
func (s *strip) each(dst, leaves []byte, blocks []canon.Quad, advance func()) {
	stride := len(s.now) * planeBytes
	for batch := range slices.Chunk(blocks, mostStacked) {
		for order := s.sort(batch); len(order) > 0; {
			laid := s.lay(batch, order)
			clear(s.changed[:])
			for p := range s.now {
				s.load(p, leaves[p*planeBytes:], stride)
			}
			advance()
			for p, now := range s.now {
				now.store(s.level, dst[p*planeBytes:], stride, order[:laid], s.norths[:laid])
			}
			order = order[laid:]
		}
		dst = dst[len(batch)*stride:]
	}
}

// lay fills the strip with blocks in the given order, and returns how many fit.
func (s *strip) lay(blocks []canon.Quad, order []uint16) (laid int) {
	height, last := uint(0), ^half(0)
	for ; laid < len(order) && height+2 <= stripHalves; laid++ {
		q := &blocks[order[laid]]
		apart := uint(bit(north(q) != last)) // or else its north half is there already
		at := (height + apart - 1) % stripHalves
		last, height = south(q), at+2
		s.norths[laid] = uint8(at)
		s.halves[at], s.roles[at] = north(q), role(apart)*top
		s.halves[at+1], s.roles[at+1] = last, foot
	}
	s.height = int(height)
	return laid
}

// due lists the bands that have a row within reach of one that has changed.
// It leaves out those that are more than margin rows from every result.
func (s *strip) due(reach, margin int) []uint8 {
	const everyByte = 0x0101010101010101
	first := uint64(1<<reach-1) * everyByte
	last, spent := first<<(bandRows-reach), (16-margin)/bandRows
	wanted := [4]uint8{middle: 0xff, top: 0xff << spent, foot: 0xff >> spent}
	n, base := uint(0), uint64(0)
	for h, role := range s.roles[:s.height] {
		around := (*[halfBands + 2]uint8)(s.changed[h*halfBands:])
		near := binary.LittleEndian.Uint64(around[:])&last | binary.LittleEndian.Uint64(around[1:]) |
			binary.LittleEndian.Uint64(around[2:])&first
		// Carry any bit of a byte to its fifth, and gather those in the top byte.
		some := uint8((near+0x0f*everyByte)&(0x10*everyByte)>>4*0x0102040810204080>>56) & wanted[role%4]
		binary.LittleEndian.PutUint64(s.bands[n%stripBands:], base+placesOfBits[some])
		n, base = n+uint(bits.OnesCount8(some)), base+halfBands*everyByte
	}
	return s.bands[:n]
}

// placesOfBits has a byte for each bit that is set in its index.
var placesOfBits = func() (places [256]uint64) {
	for b := 1; b < len(places); b++ {
		places[b] = places[b&(b-1)]<<8 | uint64(bits.TrailingZeros8(uint8(b)))
	}
	return places
}()

// changes returns where the bands' changed rows are marked.
func (s *strip) changes() *changes { return (*changes)(s.changed[1:]) }

// centre returns a mask of the middle 32 of 64 columns, and a margin on either side.
func centre(margin int) uint64 {
	return ^uint64(0) >> ((32 - 2*margin) & 63) << ((16 - margin) & 63)
}
