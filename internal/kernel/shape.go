package kernel

import (
	"encoding/binary"
	"image"
	"math/bits"
)

// A Shape says how a leaf holds its cells. The tree treats a leaf as a block
// of bytes, all zero when it is empty, and comes here to look inside.
//
// With Planes above zero a leaf is 32×32 cells in that many bit planes. Plane
// p holds bit p of every state, as 32 little-endian uint32 rows from the top,
// and bit x of a row is column x. With no planes a leaf has a byte per cell,
// in reading order.
type Shape struct {
	Level  int // a leaf is 2^Level cells wide
	Planes int
}

const planeBytes = 32 * 4

// Side returns the width of a leaf in cells.
func (s Shape) Side() int { return 1 << s.Level }

// Bytes returns the size of a leaf.
func (s Shape) Bytes() int {
	if s.Planes == 0 {
		return 1 << (2 * s.Level)
	}
	return s.Planes * planeBytes
}

func planeRow(leaf []byte, p, y int) uint32 {
	return binary.LittleEndian.Uint32(leaf[p*planeBytes+4*y:])
}

func setPlaneRow(leaf []byte, p, y int, row uint32) {
	binary.LittleEndian.PutUint32(leaf[p*planeBytes+4*y:], row)
}

// Cell returns the state at x, y.
func (s Shape) Cell(leaf []byte, x, y int) (state uint8) {
	if s.Planes == 0 {
		return leaf[y<<s.Level+x]
	}
	for p := range s.Planes {
		state |= uint8(planeRow(leaf, p, y)>>x&1) << p
	}
	return state
}

// SetRun gives a state to n cells of row y, from column x on.
func (s Shape) SetRun(leaf []byte, x, y, n int, state uint8) {
	if s.Planes == 0 {
		for i := range n {
			leaf[y<<s.Level+x+i] = state
		}
		return
	}
	run := uint32(uint64(1)<<n-1) << x
	for p := range s.Planes {
		setPlaneRow(leaf, p, y, planeRow(leaf, p, y)&^run|run*uint32(state>>p&1))
	}
}

// AddRow gives state 1 to cells of row y that have no higher one, in a leaf of bit planes.
// Bit x is for column x.
func (Shape) AddRow(leaf []byte, y int, cells uint32) {
	setPlaneRow(leaf, 0, y, planeRow(leaf, 0, y)|cells)
}

// Live returns row y with bit x set wherever column x is not in state 0.
func (s Shape) Live(leaf []byte, y int) (row uint32) {
	if s.Planes == 0 {
		for x, state := range leaf[y<<s.Level:][:s.Side()] {
			row |= uint32(min(state, 1)) << x
		}
	}
	for p := range s.Planes {
		row |= planeRow(leaf, p, y)
	}
	return row
}

// Population counts the cells that are not in state 0.
func (s Shape) Population(leaf []byte) (n int) {
	if s.Planes == 1 {
		for ; len(leaf) >= 8; leaf = leaf[8:] {
			n += bits.OnesCount64(binary.LittleEndian.Uint64(leaf))
		}
		return n
	}
	for y := range s.Side() {
		n += bits.OnesCount32(s.Live(leaf, y))
	}
	return n
}

// Bounds returns the smallest rectangle around the cells of a leaf.
func (s Shape) Bounds(leaf []byte) image.Rectangle {
	var columns, rows uint32
	for y := range s.Side() {
		live := s.Live(leaf, y)
		columns |= live
		rows |= min(live, 1) << y
	}
	if rows == 0 {
		return image.Rectangle{}
	}
	return image.Rect(bits.TrailingZeros32(columns), bits.TrailingZeros32(rows), bits.Len32(columns), bits.Len32(rows))
}

// Window fills dst with the leaf whose top left is at x, y in a block of four
// leaves: nw, ne, sw, se. Both x and y are less than the side.
func (s Shape) Window(dst []byte, block *[4][]byte, x, y int) {
	side := s.Side()
	for p := range s.Planes {
		top, seam, end := p*planeBytes, p*planeBytes+4*y, (p+1)*planeBytes
		slideRows(dst[top:], block[0][seam:end], block[1][seam:end], x)
		slideRows(dst[end-4*y:], block[2][top:seam], block[3][top:seam], x)
	}
	for row := 0; s.Planes == 0 && row < side; row++ {
		south, from := (row+y)>>s.Level, (row+y)&(side-1)
		n := copy(dst[row*side:], block[2*south][from*side:][x:side])
		copy(dst[row*side+n:], block[2*south+1][from*side:][:x])
	}
}

// slideRows joins rows of two planes side by side, and keeps 32 columns from x on.
func slideRows(dst, west, east []byte, x int) {
	le, n := binary.LittleEndian, len(west)
	dst, east = dst[:n], east[:n]
	right, left := uint(x)&31, uint(32-x)&63
	low, i := uint64(^uint32(0)>>right)*(1<<32+1), 0
	for ; i+8 <= n; i += 8 { // two rows at a time
		le.PutUint64(dst[i:i+8], le.Uint64(west[i:i+8])>>right&low|le.Uint64(east[i:i+8])<<left&^low)
	}
	if i < n {
		le.PutUint32(dst[i:], le.Uint32(west[i:])>>right|le.Uint32(east[i:])<<left)
	}
}

// Overlay copies the live cells of src into dst.
func (s Shape) Overlay(dst, src []byte) {
	if s.Planes == 0 {
		for i, state := range src {
			if state != 0 {
				dst[i] = state
			}
		}
		return
	}
	for y := range s.Side() {
		live := s.Live(src, y)
		for p := range s.Planes {
			setPlaneRow(dst, p, y, planeRow(dst, p, y)&^live|planeRow(src, p, y))
		}
	}
}
