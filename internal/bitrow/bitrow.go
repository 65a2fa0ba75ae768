// Package bitrow holds the cells of a two-state pattern as bits. A chaotic row has a
// run for every four cells, so those are far quicker to pass from a file to a tree.
package bitrow

// A Word is up to 64 cells of row Y. Bit i is set if the cell in column X+i is live.
type Word struct {
	X, Y  int64
	Cells uint64
}

// A Sink takes words, which it may change but not keep.
type Sink func([]Word)
