package format

import (
	"iter"

	"github.com/hashlife/hashlife/internal/tree"
)

const (
	pieceRuns = 16 << 10 // enough to repay waking a thread
	manyRuns  = 1 << 19  // enough to repay starting one, and the pieces' fresh pages
	// The pieces lie outside the ceiling, so a low one does without them.
	leastMemoryForPieces = 64 << 20
)

// addAll is addBatch for each batch, until one cannot be drawn. Once a file has
// proved large, the rest is drawn on a goroutine of its own while more is parsed.
func (l *loader) addAll(batches iter.Seq[[]tree.Run]) {
	spare := l.options.Threads > 1 && (l.options.Memory == 0 || l.options.Memory >= leastMemoryForPieces)
	draw := func(runs []tree.Run) bool {
		l.addBatch(runs)
		return l.failure == nil
	}
	var b *behind
	defer func() { b.stop() }()
	drawn := 0
	for runs := range batches {
		if !draw(runs) {
			return
		}
		if drawn += len(runs); spare && b == nil && drawn >= manyRuns {
			b = drawBehind(draw)
			draw = b.add
		}
	}
}

// A behind passes runs to a goroutine, in pieces.
type behind struct {
	full, empty chan []tree.Run
	current     []tree.Run
}

// drawBehind calls draw for each piece, until it reports false.
func drawBehind(draw func([]tree.Run) bool) *behind {
	const pieces = 4
	b := &behind{full: make(chan []tree.Run, pieces), empty: make(chan []tree.Run, pieces)}
	for range pieces - 1 { // the current piece is the last
		b.empty <- nil
	}
	go func() {
		defer close(b.empty)
		for runs := range b.full {
			if !draw(runs) {
				return
			}
			b.empty <- runs[:0]
		}
	}()
	return b
}

// add copies runs. It reports false a few pieces after drawing has ended.
func (b *behind) add(runs []tree.Run) (more bool) {
	if len(b.current)+len(runs) > pieceRuns {
		b.full <- b.current
		if b.current, more = <-b.empty; !more {
			return false
		}
	}
	if b.current == nil {
		b.current = make([]tree.Run, 0, pieceRuns)
	}
	b.current = append(b.current, runs...)
	return true
}

// stop returns once the goroutine, if there is one, has drawn all that it will.
func (b *behind) stop() {
	if b == nil {
		return
	}
	if b.current != nil {
		b.full <- b.current
	}
	close(b.full)
	for range b.empty {
	}
}
