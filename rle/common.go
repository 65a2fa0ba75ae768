package rle

// This file only saves time, on the items that nearly every file is made of.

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
	var used int
	if c.packs && c.top == 1 {
		used = c.pack(block)
	} else {
		used = c.list(block)
	}
	if used > 0 {
		c.used, c.last, c.counted = c.used+used, block[used-1], c.count > 0
	}
}

// list adds the items as runs, and returns the bytes used.
func (c *cursor) list(block []byte) (used int) {
	runs, n := c.runs[len(c.runs):cap(c.runs)], 0
	used, n, c.x, c.count = scan(block, runs, c.x, c.count, min(c.top, 24))
	for i := range runs[:n] {
		runs[i].Y = c.y
	}
	c.runs = c.runs[:len(c.runs)+n]
	return used
}

// scan is the loop of list, kept apart so that it fits in the registers.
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
