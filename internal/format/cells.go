package format

import (
	"cmp"

	"github.com/hashlife/hashlife/canon"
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

// addBatch is add for many runs, which it may change.
func (l *loader) addBatch(runs []tree.Run) {
	const longLeaves, longBytes = 8, 128 << 10
	shape := l.Forest.Shape
	if l.builder == nil {
		l.builder = l.Forest.NewBuilder()
	}
	for i := range runs {
		if run := &runs[i]; run.Length > longLeaves<<shape.Level {
			l.long = append(l.long, span{run.Y - 1, run.X, run.X + run.Length, canon.ID(run.State)})
			run.State = 0
		}
	}
	if l.failure == nil {
		l.failure = cmp.Or(l.ctx.Err(), l.builder.Add(runs...))
	}
	if len(l.long)*shape.Bytes() >= longBytes {
		l.drawLong()
	}
}

func (l *loader) drawLong() {
	if l.failure == nil && len(l.long) > 0 {
		l.failure = l.edit(func(n tree.Node) tree.Node { return l.Forest.Overlay(n, drawSpans(l.Forest, l.long)) })
	}
	l.long = l.long[:0]
}

// finishCells makes the runs drawn so far the pattern.
func (l *loader) finishCells() error {
	l.addBatch(l.runs)
	if l.drawLong(); l.failure != nil {
		return l.failure
	}
	short, err := l.builder.Finish()
	defer l.Forest.Release(short)
	if err != nil {
		return err
	}
	return l.edit(func(long tree.Node) tree.Node { return l.Forest.Overlay(long, short.Node) })
}
