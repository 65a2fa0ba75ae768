package engine

import (
	"sync"
	"sync/atomic"

	"github.com/hashlife/hashlife/internal/cpu"
)

// pauses lets one worker stop the others at their safe points, and then put
// them to work on what it stopped them for.
type pauses struct {
	wanted  atomic.Bool
	_       [64]byte     // wanted is read at every safe point, and the rest changes more often
	running atomic.Int32 // workers that are not stopped
	chore   atomic.Pointer[chore]
	changed bell // rung when any of the above changes, or a chore is finished
	_       [64]byte
}

// enter makes the caller a running worker, once any pause is over.
func (p *pauses) enter() {
	for p.running.Add(1); p.wanted.Load(); p.running.Add(1) {
		p.leave()
		for p.wanted.Load() {
			p.changed.await(func() bool { return !p.wanted.Load() || p.chore.Load().open() })
			p.join(p.chore.Load())
		}
	}
}

func (p *pauses) leave() {
	p.running.Add(-1)
	p.changed.ring()
}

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
	p.changed.await(func() bool { return p.running.Load() == 1 })
	defer p.changed.ring()
	defer p.wanted.Store(false) // even if f panics, or the step would wait for its helpers for ever
	f()
}

// A chore is tasks that stopped workers may share.
type chore struct {
	task            func(int)
	tasks           int64
	taken, finished atomic.Int64
}

func (c *chore) open() bool { return c != nil && c.taken.Load() < c.tasks }

func (p *pauses) join(c *chore) {
	for c.open() {
		if i := c.taken.Add(1) - 1; i < c.tasks {
			if c.task(int(i)); c.finished.Add(1) == c.tasks {
				p.changed.ring()
			}
		}
	}
}

// together runs n tasks on the caller, which is alone, and the stopped workers.
func (p *pauses) together(n int, task func(int)) {
	c := &chore{task: task, tasks: int64(n)}
	p.chore.Store(c)
	if n > 1 {
		p.changed.ring()
	}
	p.join(c)
	p.changed.await(func() bool { return c.finished.Load() == c.tasks })
	p.chore.Store(nil)
}

// A bell is a condition variable that spins first. Most waits here are over in
// less time than it takes to wake a thread; but a long one may be for a thread
// that needs the waiter's core.
type bell struct {
	sleepers atomic.Int32
	mu       sync.Mutex
	cond     sync.Cond
}

// await returns when done does. Whoever makes it true must then ring.
func (b *bell) await(done func() bool) {
	for range 1 << 13 {
		if done() {
			return
		}
		cpu.Relax()
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.cond.L == nil {
		b.cond.L = &b.mu
	}
	b.sleepers.Add(1)
	for !done() {
		b.cond.Wait()
	}
	b.sleepers.Add(-1)
}

func (b *bell) ring() {
	if b.sleepers.Load() > 0 {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.cond.Broadcast()
	}
}
