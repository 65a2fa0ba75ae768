package kernel

// A sheet is up to four blocks of Life, or four stacks of them (stacks.go), side
// by side in 64-bit lanes. A row of it fills an AVX2 register, and the
// row above is just the one before.
//
// With fewer than four blocks no lane is left idle. Each takes a strip of its
// block's result, with the 16 rows of margin above and below:
//
//	blocks  lanes hold                  result rows a lane
//	4       A 0-63   B 0-63   C 0-63   D 0-63    32
//	2       A 0-47   A 16-63  B 0-47   B 16-63   16
//	1       A 0-39   A 8-47   A 16-55  A 24-63    8
type sheet [sheetWords]uint64

// A wideSheet is eight whole blocks, with a row in an AVX-512 register.
type wideSheet [64 * wideLanes]uint64

const (
	wideLanes  = 8
	lanes      = 4
	sheetWords = 32 * (tallest + 1) * lanes
)

// sheetRows returns the rows of a sheet of so many blocks that decide their
// results after some generations.
func sheetRows(blocks, generations int) (first, end int) {
	return 16 - generations, 16 + 8*blocks + generations
}
