package ranged

// This file has the loops over blocks of cells, in plain Go. loops_amd64.go has
// the same with vectors.

// vector is the number of cells that the loops may take at once. The width of weigh and update
// may be any: they read up to the next multiple, and weigh may write there. Others need a multiple.
const vector = 32

// A total is held in the smallest of these types that tells all totals apart.
type total interface{ uint8 | uint16 | uint32 }

// A block is the top left corner of a rectangle within a larger one.
type block[T total] struct {
	cells  []T
	stride int // from one row to the next; 0 repeats one row
}

func (b block[T]) row(y, width int) []T { return b.cells[y*b.stride:][:width] }

func (b block[T]) at(x, y int) block[T] { return block[T]{b.cells[y*b.stride+x:], b.stride} }

// The bits of a verdict, which says what a cell's total would do to it.
const (
	born     = 1
	survives = 2
)

// loops are the operations on blocks that are w wide and h high. Each goes from the top row down.
type loops[T total] struct {
	// weigh sets dst to 1 where a cell is in state 1, and else to 0. With down, it adds the row
	// above, and so takes running sums to the south. The first row of dst is only read.
	weigh func(dst block[T], cells block[byte], w, h int, down bool)
	// add and subtract set dst to a + b and to a − b.
	add, subtract func(dst, a, b block[T], w, h int)
	// sumRows replaces each row with its running sums.
	sumRows func(b block[T], w, h int)
	// judge sets a bit of the verdicts where a total is from low to low + span, modulo its type.
	judge func(verdicts block[byte], totals block[T], w, h int, low, span T, bit byte)
	// update writes the next states, and marks them in a mask for each vector. Last is the highest state.
	update func(next, now, verdicts block[byte], w, h int, last byte, marks []mask)
}

// A mask has a bit for each cell of a vector that has changed, and above those one for each that is not in state 0.
type mask uint64

func genericLoops[T total]() loops[T] {
	return loops[T]{
		weigh: func(dst block[T], cells block[byte], w, h int, down bool) {
			weighBy(&[256]int8{1: 1}, dst, cells, w, h, down)
		},
		add: add[T], subtract: subtract[T], sumRows: sumRows[T], judge: judge[T], update: update,
	}
}

// weighBy is weigh for any values of the states.
func weighBy[T total](values *[256]int8, dst block[T], cells block[byte], w, h int, down bool) {
	for y := range h {
		above, out := dst.row(y, w), dst.row(y+1, w)
		for x, state := range cells.row(y, w) {
			out[x] = T(values[state])
			if down {
				out[x] += above[x]
			}
		}
	}
}

func add[T total](dst, a, b block[T], w, h int) {
	for y := range h {
		out, a, b := dst.row(y, w), a.row(y, w), b.row(y, w)
		for x := range out {
			out[x] = a[x] + b[x]
		}
	}
}

func subtract[T total](dst, a, b block[T], w, h int) {
	for y := range h {
		out, a, b := dst.row(y, w), a.row(y, w), b.row(y, w)
		for x := range out {
			out[x] = a[x] - b[x]
		}
	}
}

func sumRows[T total](b block[T], w, h int) {
	for y := range h {
		row, sum := b.row(y, w), T(0)
		for x := range row {
			sum += row[x]
			row[x] = sum
		}
	}
}

func judge[T total](verdicts block[byte], totals block[T], w, h int, low, span T, bit byte) {
	for y := range h {
		out := verdicts.row(y, w)
		for x, t := range totals.row(y, w) {
			var found byte
			if t-low <= span {
				found = bit
			}
			out[x] |= found
		}
	}
}

func update(next, now, verdicts block[byte], w, h int, last byte, marks []mask) {
	across := wholeVectors(w) / vector
	clear(marks[:h*across])
	for y := range h {
		out, verdicts := next.row(y, w), verdicts.row(y, w)
		for x, state := range now.row(y, w) {
			switch {
			case state == 0 && verdicts[x]&born != 0, state == 1 && verdicts[x]&survives != 0:
				state = 1
			case state == 0 || state == last:
				state = 0
			default:
				state++
			}
			marked := mask(min(out[x]^state, 1)) | mask(min(state, 1))<<vector
			out[x] = state
			marks[y*across+x/vector] |= marked << (x % vector)
		}
	}
}
