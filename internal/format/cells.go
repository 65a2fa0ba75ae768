package format

import (
	"cmp"

	"github.com/hashlife/hashlife/internal/tree"
)

// add draws one run. An error is kept for finishCells, and ends l.lines.
func (l *loader) add(run tree.Run) {
	const batch = 256
	if l.runs = append(l.runs, run); len(l.runs) == batch {
		l.addBatch(l.runs)
		l.runs = l.runs[:0]
	}
}

// addBatch is add for many runs.
func (l *loader) addBatch(runs []tree.Run) {
	if l.builder == nil {
		l.builder = l.Forest.NewBuilder()
	}
	if l.failure == nil {
		l.failure = cmp.Or(l.ctx.Err(), l.builder.Add(runs...), l.checkGrowth())
	}
}

// finishCells makes the runs drawn so far the pattern.
func (l *loader) finishCells() (err error) {
	if l.addBatch(l.runs); l.failure != nil {
		return l.failure
	}
	l.Forest.Release(l.Root)
	l.Root, err = l.builder.Finish()
	return err
}
