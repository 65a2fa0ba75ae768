package kernel

import "github.com/hashlife/hashlife/canon"

// A sheet is one plane of up to four blocks, side by side in 64-bit lanes. A
// row of it fills an AVX2 register, and the row above is just the one before.
//
// With fewer than four blocks no lane is left idle. Each takes a strip of its
// block's result, with the 16 rows of margin above and below:
//
//	blocks  lanes hold                  result rows a lane
//	4       A 0-63   B 0-63   C 0-63   D 0-63    32
//	2       A 0-47   A 16-63  B 0-47   B 16-63   16
//	1       A 0-39   A 8-47   A 16-55  A 24-63    8
type sheet [sheetWords]uint64

const (
	lanes      = 4
	sheetWords = 64 * lanes
)

// firstSheet returns as many of the blocks as go on one sheet: 4, 2 or 1.
func firstSheet(blocks []canon.Quad) []canon.Quad {
	return blocks[:[...]int{0, 1, 2, 2, 4}[min(len(blocks), lanes)]]
}

// sheetRows returns the rows of a sheet of so many blocks that decide their
// results after some generations.
func sheetRows(blocks, generations int) (first, end int) {
	return 16 - generations, 16 + 8*blocks + generations
}

// strip says which block a lane holds, and which of the block's rows comes first.
func strip(blocks, lane int) (block, top int) {
	return lane * blocks / lanes, lane * blocks % lanes * 8
}

// gatherGeneric fills s from a plane of leaves, as [block.load] does a block.
func (s *sheet) gatherGeneric(plane []byte, stride int, blocks []canon.Quad) {
	var b block
	for lane := range lanes {
		i, top := strip(len(blocks), lane)
		if top == 0 {
			b.load(plane, stride, blocks[i])
		}
		for y, row := range b[top:] {
			s[y*lanes+lane] = row
		}
	}
}

// scatterGeneric writes the centres to one plane of consecutive leaves.
func (s *sheet) scatterGeneric(plane []byte, stride, blocks int) {
	for lane := range lanes {
		i, top := strip(blocks, lane)
		for y := range 8 * blocks {
			setPlaneRow(plane[i*stride:], 0, top+y, uint32(s[(16+y)*lanes+lane]>>16))
		}
	}
}
