package engine

import (
	"runtime"
	"sync/atomic"
	"time"
)

// pauses lets one worker stop the others at their safe points, and then put
// them to work on what it stopped them for. Most pauses are over in less time
// than it takes to wake a thread, so waiting workers spin.
type pauses struct {
	wanted  atomic.Bool
	_       [64]byte
	running atomic.Int32 // workers that are not stopped
	chore   atomic.Pointer[chore]
	_       [64]byte
}

// enter makes the caller a running worker, once any pause is over.
func (p *pauses) enter() {
	for p.running.Add(1); p.wanted.Load(); p.running.Add(1) {
		p.running.Add(-1)
		spinUntil(func() bool {
			p.chore.Load().join()
			return !p.wanted.Load()
		})
	}
}

func (p *pauses) leave() { p.running.Add(-1) }

// yield waits out a pause, if one is wanted.
func (p *pauses) yield() {
	if p.wanted.Load() {
		p.leave()
		p.enter()
	}
}

// alone calls f while all other workers are stopped. If another worker asked
// first, it waits for that one instead, and does not call f.
func (p *pauses) alone(f func()) {
	if !p.wanted.CompareAndSwap(false, true) {
		p.yield()
		return
	}
	spinUntil(func() bool { return p.running.Load() == 1 })
	f()
	p.wanted.Store(false)
}

// A chore is tasks that stopped workers may share.
type chore struct {
	task            func(int)
	tasks           int64
	taken, finished atomic.Int64
}

func (c *chore) join() {
	for c != nil && c.taken.Load() < c.tasks {
		if i := c.taken.Add(1) - 1; i < c.tasks {
			c.task(int(i))
			c.finished.Add(1)
		}
	}
}

// together runs n tasks on the caller, which is alone, and the stopped workers.
func (p *pauses) together(n int, task func(int)) {
	c := &chore{task: task, tasks: int64(n)}
	p.chore.Store(c)
	c.join()
	spinUntil(func() bool { return c.finished.Load() == c.tasks })
	p.chore.Store(nil)
}

func spinUntil(done func() bool) {
	for spins := 1; !done(); spins++ {
		if spins > 1<<22 {
			time.Sleep(50 * time.Microsecond)
		} else if spins%256 == 0 {
			runtime.Gosched()
		}
	}
}
