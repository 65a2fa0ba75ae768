package engine

import (
	"github.com/hashlife/hashlife/canon"
	"github.com/hashlife/hashlife/internal/tree"
	"github.com/hashlife/hashlife/memo"
)

// This file is the textbook recursion, turned sideways: each call handles a
// batch of squares of one level, so that their waits for memory overlap. Every
// function reports false if the step has been given up.

// answer finds the RESULT of each square in the frame of a level.
func (w *worker) answer(level int) bool {
	f, sheet := w.frames[level], w.sheet(level)
	for w.stride.at(level) != memo.Full && !f.Enter(sheet, w.entries) {
		if _, entries := w.forest.Memo.Stores(); !w.makeRoom(entries.Bucket(level), len(f.Squares)) {
			return false
		}
	}
	w.asked += uint64(len(f.Squares))
	f.todo = f.Claim(sheet, f.todo)
	if !w.work(level) {
		return false
	}
	for misses := 0; !f.Collect(sheet); { // other workers claimed some first
		if !w.help(level, &misses) {
			return false
		}
	}
	w.setHungry(false)
	return true
}

// work computes the RESULTs on the to-do list of a level, a batch at a time.
func (w *worker) work(level int) bool {
	f, below, sheet := w.frames[level], w.frames[level-1], w.sheet(level)
	if len(f.todo) == 0 {
		return true
	}
	w.firstBatch(level)
	for more := true; more; more = w.nextBatch(level) {
		f.batch = resized(f.batch, f.next-f.from)
		for i, entry := range f.todo[f.from:f.next] {
			f.batch[i] = sheet.Square(entry)
		}
		if !w.compute(level) {
			w.retract(level)
			return false
		}
		sheet.Tell(f.todo[f.from:f.next], below.Squares)
		w.computed += uint64(len(f.batch))
		below.Reset()
	}
	f.todo, f.batch = f.todo[:0], f.batch[:0]
	return true
}

// compute leaves the RESULTs of a level's batch as the squares of the frame below.
func (w *worker) compute(level int) bool {
	f := w.frames[level]
	f.secondHalf = false
	switch {
	case level == w.forest.Shape.Level+1:
		return w.runKernel(f)
	case w.stride.at(level) == memo.Full:
		return w.fullStep(level)
	default:
		return w.shortStep(level)
	}
}

// runKernel steps squares of four leaves cell by cell.
func (w *worker) runKernel(f *frame) bool {
	shape, generations := w.forest.Shape, w.stride.few
	if generations == 0 {
		generations = shape.Side() / 2
	}
	blocks := quadsOf(f, f.keys)
	w.leaves = resized(w.leaves, len(blocks)*shape.Bytes())
	first := w.frames[shape.Level].bucket.Leaf(0) // the others follow it, though canon does not promise that to users
	w.kernel.Step(w.leaves, first[:cap(first)], blocks, generations, w.stride.odd)
	f.keys = blocks[:0]
	return w.addLeaves()
}

// fullStep goes half the way with nine overlapping squares, each half as wide
// as the whole, and the other half with four squares made of their RESULTs.
//
//	┌───────────┐     ┌─────────┐
//	│ nw  n  ne │     │  a   b  │     ┌──────┐
//	│ w   c   e │  →  │         │  →  │RESULT│
//	│ sw  s  se │     │  c   d  │     └──────┘
//	└───────────┘     └─────────┘
//
// The corners are the square's own quarters, so only five are new.
func (w *worker) fullStep(level int) bool {
	f, below := w.frames[level], w.frames[level-1]
	n := len(f.batch)
	quads := quadsOf(f, f.keys)
	below.bucket.Prefetch(flatten(quads))
	below.keys = resized(below.keys, 5*n)
	for i := range quads {
		q := &quads[i]
		nw, ne, sw, se := below.bucket.Quad(q[0]), below.bucket.Quad(q[1]), below.bucket.Quad(q[2]), below.bucket.Quad(q[3])
		keys := below.keys[5*i:][:5]
		keys[0] = canon.Quad{nw[1], ne[0], nw[3], ne[2]}
		keys[1] = canon.Quad{nw[2], nw[3], sw[0], sw[1]}
		keys[2] = canon.Quad{nw[3], ne[2], sw[1], se[0]}
		keys[3] = canon.Quad{ne[2], ne[3], se[0], se[1]}
		keys[4] = canon.Quad{sw[1], se[0], sw[3], se[2]}
	}
	f.keys = quads[:0]
	if !w.add(level - 1) {
		return false
	}
	// Spread each five out among its four corners, from the end, in place.
	below.Squares = resized(below.Squares, 9*n)
	for i := n - 1; i >= 0; i-- {
		q, five := f.bucket.Quad(f.batch[i]), [5]canon.ID(below.Squares[5*i:])
		*(*nine)(below.Squares[9*i:]) = nine{q[0], five[0], q[1], five[1], five[2], five[3], q[2], five[4], q[3]}
	}
	if !w.answer(level - 1) {
		return false
	}
	f.secondHalf = true
	return w.finish(level-1, below.Results)
}

// shortStep is fullStep without the first half: the nine squares lose their
// margins, but no time passes.
func (w *worker) shortStep(level int) bool {
	f, below, parts := w.frames[level], w.frames[level-1], w.frames[level-2]
	blocks := resized(parts.keys, 9*len(f.batch))
	for i, id := range f.batch {
		grid := tree.Grid(below.bucket, f.bucket.Quad(id))
		for j := range 9 {
			blocks[9*i+j] = grid.Block(j%3, j/3)
		}
	}
	parts.bucket.Prefetch(flatten(blocks))
	if !w.addCentres(level-2, blocks) {
		return false
	}
	centres := parts.Squares
	parts.Reset()
	return w.finish(level-1, centres)
}

// addCentres makes the squares of a frame the centres of blocks of four such squares.
func (w *worker) addCentres(level int, blocks []canon.Quad) bool {
	f, shape := w.frames[level], w.forest.Shape
	if level > shape.Level {
		for i, q := range blocks {
			blocks[i] = canon.Quad{f.bucket.Quad(q[0])[3], f.bucket.Quad(q[1])[2], f.bucket.Quad(q[2])[1], f.bucket.Quad(q[3])[0]}
		}
		f.keys = blocks
		return w.add(level)
	}
	w.leaves = resized(w.leaves, len(blocks)*shape.Bytes())
	for i, q := range blocks {
		block := [4][]byte{f.bucket.Leaf(q[0]), f.bucket.Leaf(q[1]), f.bucket.Leaf(q[2]), f.bucket.Leaf(q[3])}
		shape.Window(w.leaves[i*shape.Bytes():], &block, shape.Side()/2, shape.Side()/2)
	}
	f.keys = blocks[:0]
	return w.addLeaves()
}

// A nine is three rows of three squares.
type nine [9]canon.ID

// finish joins each nine squares into four of the given level, and those
// fours' RESULTs into one.
func (w *worker) finish(level int, nines []canon.ID) bool {
	f, n := w.frames[level], len(nines)/9
	f.keys = resized(f.keys, 4*n)
	for i := range n {
		s, keys := (*nine)(nines[9*i:]), f.keys[4*i:][:4]
		keys[0] = canon.Quad{s[0], s[1], s[3], s[4]}
		keys[1] = canon.Quad{s[1], s[2], s[4], s[5]}
		keys[2] = canon.Quad{s[3], s[4], s[6], s[7]}
		keys[3] = canon.Quad{s[4], s[5], s[7], s[8]}
	}
	if !w.add(level) || !w.answer(level) {
		return false
	}
	f.keys = resized(f.keys, n)
	copy(flatten(f.keys), f.Results)
	return w.add(level)
}

// quadsOf returns the quarters of a frame's batch, in the memory of buffer.
func quadsOf(f *frame, buffer []canon.Quad) []canon.Quad {
	quads := resized(buffer, len(f.batch))
	for i, id := range f.batch {
		quads[i] = f.bucket.Quad(id)
	}
	return quads
}
