package engine

import (
	"errors"

	"github.com/hashlife/hashlife/canon"
	"github.com/hashlife/hashlife/gc"
)

// memoryPolicy is what the engine remembers of earlier sweeps.
type memoryPolicy struct {
	starved int // sweeps in a row that had no room for RESULTs
	depth   int // the levels that have been paid for
}

// A step that has had to forget every RESULT this many times running is doing
// the same work over and over.
const mostStarvedSweeps = 200

// What the workers keep on Go's heap and stacks counts against the ceiling too,
// where it is more than a program's usual overhead.
const (
	usualDepth  = 64
	levelBytes  = 4 << 10 // for each level past the usual, and each thread
	helperBytes = 1 << 20
)

// payForDepth makes room for a recursion from the given level.
func (e *Engine) payForDepth(level int) error {
	bytes := int64(level-max(e.memory.depth, usualDepth)) * levelBytes * int64(len(e.workers))
	if bytes <= 0 {
		return nil
	}
	if e.forest.Budget().Left() < bytes {
		if _, err := e.forest.Sweep(nil, e.forest.Budget().Limit()/2, nil); err != nil {
			return err
		}
	}
	if err := e.forest.Budget().Take(bytes); err != nil {
		return err
	}
	e.memory.depth = level
	return nil
}

// payForHelper reports whether another worker's memory is to spare, and takes it.
func (e *Engine) payForHelper() bool {
	budget := e.forest.Budget()
	bytes := min(helperBytes, budget.Limit()/256) + int64(max(e.memory.depth-usualDepth, 0))*levelBytes
	return bytes*int64(len(e.workers)) <= budget.Limit()/8 && budget.Take(bytes) == nil
}

// makeRoom lets a bucket take n more squares. It is a safe point.
func (w *worker) makeRoom(b *canon.Bucket, n int) bool {
	w.alone(func() {
		err := b.Grow(n, w.crew())
		if errors.Is(err, canon.ErrFull) {
			if err = w.sweep(w.forest.Budget().Limit() * 7 / 8); err == nil {
				err = b.Grow(n, w.crew())
			}
		}
		if err != nil {
			w.fail(err)
		}
	})
	return w.failure.Load() == nil
}

// sweep makes everything fit in size bytes. The caller is alone.
func (e *Engine) sweep(size int64) error {
	report, err := e.forest.Sweep(e.allRoots(), size, e.crew())
	if e.memory.starved++; report.KeptResults {
		e.memory.starved = 0
	}
	if err == nil && (report.Live > size*15/16 || e.memory.starved > mostStarvedSweeps) {
		e.memory.starved = 0
		return canon.ErrFull
	}
	return err
}

func (e *Engine) allRoots() (roots []gc.Root) {
	for _, w := range e.workers {
		roots = w.roots(roots)
	}
	return roots
}

// crew shares the tasks of a pause among the workers, and drops them if the
// step is cancelled.
func (e *Engine) crew() canon.Crew {
	return func(n int, task func(int)) error {
		e.together(n, func(i int) {
			if e.ctx.Err() == nil {
				task(i)
			}
		})
		return e.ctx.Err()
	}
}
