// Package bitrow holds the cells of a two-state pattern as bits. A chaotic row has a
// run for every four cells, so those are far quicker to pass from a file to a tree.
package bitrow

// A Word is up to 64 cells of row Y. Bit i is set if the cell in column X+i is live.
type Word struct {
	X, Y  int64
	Cells uint64
}

// A Tap draws words from a reader of runs. While it is open, each batch of runs may
// have left some of its cells here, or all of them.
type Tap struct {
	Open  bool
	Words []Word // may be changed, and last as long as the batch
}
