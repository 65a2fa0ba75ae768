package format

import (
	"cmp"
	"slices"

	"github.com/hashlife/hashlife/internal/bitrow"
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
	l.openBuilder()
	if l.mayWiden && l.failure == nil && slices.ContainsFunc(runs, l.overflows) {
		l.failure = l.widen()
	}
	if l.failure == nil {
		l.failure = cmp.Or(l.ctx.Err(), l.builder.Add(runs...), l.checkGrowth())
	}
}

// addWords is addBatch for the words of an RLE file. Those all come before its
// first state above 1, so the leaves have not been widened.
func (l *loader) addWords(words []bitrow.Word) {
	if l.openBuilder(); l.failure == nil {
		l.failure = l.builder.AddWords(words)
	}
}

func (l *loader) openBuilder() {
	if l.builder == nil {
		l.builder = l.Forest.NewBuilder()
	}
}

func (l *loader) overflows(run tree.Run) bool {
	planes := l.Forest.Shape.Planes
	return planes > 0 && run.State>>planes != 0
}

// widen moves the cells so far to leaves that hold any state, and goes on there.
func (l *loader) widen() error {
	if err := l.takeCells(); err != nil {
		return err
	}
	err := l.useShape(anyState)
	l.builder = l.Forest.NewBuilderOn(l.Root.Node)
	return err
}

// finishCells makes the runs drawn so far the pattern.
func (l *loader) finishCells() error {
	if l.addBatch(l.runs); l.failure != nil {
		return l.failure
	}
	return l.takeCells()
}

func (l *loader) takeCells() (err error) {
	l.Forest.Release(l.Root)
	l.Root, err = l.builder.Finish()
	return err
}
