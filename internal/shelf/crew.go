package shelf

import (
	"context"
	"sync"
	"sync/atomic"
)

// A Crew runs task(0) to task(n-1), in any order and on any goroutines, and
// returns when they are done. The nil Crew runs them in turn.
type Crew func(n int, task func(i int))

// NewCrew returns a crew of its caller and up to threads-1 goroutines, which it starts
// each time. It does not wait for one that comes too late to get a task.
func NewCrew(threads int) Crew {
	if threads < 2 {
		return nil
	}
	return func(n int, task func(i int)) {
		var taken atomic.Int64
		var unfinished sync.WaitGroup
		work := func() {
			for i := taken.Add(1) - 1; i < int64(n); i = taken.Add(1) - 1 {
				task(int(i))
				unfinished.Done()
			}
		}
		unfinished.Add(n)
		for range min(threads, n) - 1 {
			go work()
		}
		work()
		unfinished.Wait()
	}
}

// Each runs n tasks.
func (c Crew) Each(n int, task func(i int)) {
	if c != nil {
		c(n, task)
		return
	}
	for i := range n {
		task(i)
	}
}

// Share splits the range from 0 to n into parts, and leaves out the rest of
// them once the context is done.
func (c Crew) Share(ctx context.Context, n, part int, task func(from, to int)) error {
	if n <= part {
		task(0, n)
		return nil
	}
	c.Each((n+part-1)/part, func(i int) {
		if ctx.Err() == nil {
			task(i*part, min(n, (i+1)*part))
		}
	})
	return ctx.Err()
}
