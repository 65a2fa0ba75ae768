package rle

import "github.com/hashlife/hashlife/internal/text"

// A cursor is the state of reading a body: where the next cell goes, and how
// much of the next item has been seen. Reading is a scan of the body's blocks
// with cursor.advance, so an item may be split anywhere.
type cursor struct {
	x, y    int64
	count   int64 // the digits so far
	counted bool  // there have been digits, if only zeros
	prefix  byte  // a letter from p to y that may yet be followed by a capital
	last    byte  // the last byte taken
	top     uint8 // the highest state so far

	// What came of the last block:
	runs  []Run
	used  int    // bytes taken
	stuck bool   // the byte after those is not part of an item
	cause string // if not "", what is wrong with that byte
}

// advance takes items from block. It stops early when stuck, and after a state
// higher than any before, so that the caller can note the place.
func (c cursor) advance(block []byte) cursor {
	if cap(c.runs) <= len(block) {
		c.runs = make([]Run, len(block)+1)
	}
	c.runs, c.used, c.stuck = c.runs[:0], 0, false
	for top := c.top; c.top == top && !c.stuck; {
		if c.prefix == 0 && (c.count > 0 || !c.counted) {
			c.takeCommon(block[c.used:])
		}
		if c.used == len(block) {
			break
		}
		c.take(block[c.used])
	}
	return c
}

// take reads one byte. It defines the format; takeCommon only saves time.
func (c *cursor) take(b byte) {
	capital := b >= 'A' && b <= 'X'
	switch {
	case text.IsSpace(b), b == '>' && (c.last == '>' || text.IsSpace(c.last)):
	case c.prefix != 0 && !capital:
		c.cells(1) // old collections write live cells as x and y
		return
	case c.prefix != 0:
		c.cells(24*int(c.prefix-'p'+1) + int(b-'A'+1))
	case capital:
		c.cells(int(b - 'A' + 1))
	case b == 'b', b == '.':
		c.cells(0)
	case b == 'o':
		c.cells(1)
	case b >= 'p' && b <= 'y':
		c.prefix = b
	case b == '$':
		c.x, c.y = 0, c.y+c.repeats(c.y)
	case b >= '0' && b <= '9':
		if c.count > (MaxSize-int64(b-'0'))/10 {
			c.fail("the run count is above the limit of 10^18")
			return
		}
		c.count, c.counted = c.count*10+int64(b-'0'), true
	default:
		c.stuck = true
	}
	if !c.stuck {
		c.used, c.last = c.used+1, b
	}
}

// cells ends an item that stands for cells of a state.
func (c *cursor) cells(state int) {
	n := c.repeats(c.x)
	if state > 255 {
		c.fail("there is no state above yO, which is 255")
	}
	if state != 0 && !c.stuck {
		c.runs = append(c.runs, Run{c.x, c.y, n, uint8(state)})
		c.top = max(c.top, uint8(state))
	}
	c.x, c.prefix = c.x+n, 0
}

// repeats uses up the count, for an item that starts at column or row from.
func (c *cursor) repeats(from int64) int64 {
	n := max(c.count, 1)
	if c.counted && c.count == 0 {
		c.fail("a run count cannot be 0")
	} else if from+n > MaxSize {
		c.fail("the pattern is wider or higher than the limit of 10^18 cells")
	}
	c.count, c.counted = 0, false
	return n
}

func (c *cursor) fail(cause string) { c.stuck, c.cause = true, cause }

// symbols has what each byte means to scan.
var symbols = func() (table struct {
	state, live, value [256]uint8
	isDigit            [256]int8 // all ones or all zeros
}) {
	for b := range table.state {
		switch {
		case b >= '0' && b <= '9':
			table.isDigit[b], table.value[b] = -1, uint8(b-'0')
		case b >= 'A' && b <= 'X':
			table.state[b], table.live[b] = uint8(b-'A'+1), 1
		case b == 'o':
			table.state[b], table.live[b] = 1, 1
		case b != 'b' && b != '.':
			table.state[b] = 255 // too high, and so left to cursor.take
		}
	}
	return table
}()

// longCount is the least count that is left to cursor.take.
const longCount = 1e9

// takeCommon reads digits and one-letter states until it meets anything else.
func (c *cursor) takeCommon(block []byte) {
	if c.count >= longCount || c.x > MaxSize-longCount*int64(len(block)) {
		return // the block might pass the limit
	}
	runs := c.runs[len(c.runs):cap(c.runs)]
	used, n, x, count := scan(block, runs, c.x, c.count, min(c.top, 24))
	for i := range runs[:n] {
		runs[i].Y = c.y
	}
	if used > 0 {
		c.runs, c.used, c.last = c.runs[:len(c.runs)+n], c.used+used, block[used-1]
		c.x, c.count, c.counted = x, count, count > 0
	}
}

// scan is the loop of takeCommon, kept apart so that it fits in the registers.
// It returns the bytes used, the runs written, and the new column and count.
//
// In a chaotic pattern no processor can guess what comes next, so the loop does
// not ask: for every byte it writes a run, keeps it if it was live, and updates
// the count and the column under a mask. See BenchmarkRead.
//
//go:noinline
func scan(block []byte, runs []Run, x, count int64, top uint8) (used, n int, _, _ int64) {
	for ; used < len(block); used++ {
		b := block[used]
		isDigit := int64(symbols.isDigit[b])
		longer := count*10&isDigit + int64(symbols.value[b])
		if symbols.state[b] > top || uint64(longer+isDigit) >= longCount-1 {
			break // rare, a leading zero, or a long count
		}
		length := count - (count-1)>>63 // at least 1
		run := &runs[n]
		run.X, run.Length, run.State = x, length, symbols.state[b]
		n += int(symbols.live[b])
		x += length &^ isDigit
		count = longer
	}
	return used, n, x, count
}
