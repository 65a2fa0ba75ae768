package shelf

import "bytes"

// Once a shelf has been swept, memory is known to be short. From then on it
// keeps a stamp for each square, which says how lately the square was wanted.

// A square that has outlived a sweep and is wanted again has proved its worth.
// It outranks new squares, most of which are never wanted twice, for some five
// sweeps. Ranking by last use alone did up to twice the work on the
// large engineered patterns.
const (
	newStamp    = 128
	provenStamp = 254
	sweepAge    = 24 // what a stamp loses at each compaction
)

// Touch records that squares are wanted now. Goroutines may overwrite one
// another's stamps, and any of them is as good.
//
//go:norace
func (s *Shelf) Touch(ids []ID) {
	if s.survivors == 0 {
		return
	}
	stamps, survivors, now := s.stamps.Items, ID(s.survivors), s.now()
	for _, id := range ids {
		old := uint8(int32(id-survivors) >> 31) // all ones for a survivor; a branch here is mispredicted
		stamps[id] = now&^old | provenStamp&old
	}
}

// now tells the time by how much of its spare room the shelf has used.
func (s *Shelf) now() uint8 {
	size := s.Size()
	room := max(s.Capacity, size) - s.survivors
	return uint8(newStamp + sweepAge*(size-s.survivors)/max(room, 1))
}

// Stamps returns a byte for each square. Once [Shelf.Date] has seen it, it is
// below 255, and higher the more lately the square was wanted. A sweep may raise
// the bytes, and must move those of the survivors and make them [Older].
func (s *Shelf) Stamps() []uint8 { return s.stamps.Items[:s.Size()] }

// Date brings a range of the stamps up to date. A shelf that has never been
// swept goes by the order in which its squares came.
func (s *Shelf) Date(from, to int) {
	stamps := s.stamps.Items[from:to]
	if s.survivors == 0 {
		age := (sweepAge << 32) / int64(s.Size())
		for i := range stamps {
			stamps[i] = uint8(newStamp + int64(from+i)*age>>32)
		}
	}
	for i := bytes.IndexByte(stamps, 255); i >= 0; i = bytes.IndexByte(stamps, 255) {
		stamps[i], stamps = provenStamp, stamps[i+1:] // left by a sweep that was given up
	}
}

// Older returns the stamp of a square that has survived a sweep.
func Older(stamp uint8) uint8 { return uint8(max(int(stamp)-sweepAge, 0)) }
