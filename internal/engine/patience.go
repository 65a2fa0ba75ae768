package engine

import "time"

// A worker with nothing to do spins, because most waits last microseconds. But
// if another program takes a core, a wait may last a whole turn of the system's
// scheduler, and fine sharing is then far slower than none. So a worker that
// often stalls takes a rest: it naps in long waits, and asks for no small shares.
const (
	spinsPerLook = 1 << 10                // a shorter wait costs no look at the clock
	longWait     = 500 * time.Microsecond // a longer one is a stall
	stallShare   = 4                      // stalls may take one part in this many of the time,
	stallAllowed = 4 * time.Millisecond   // and this much on top
	shortestRest = 50 * time.Millisecond
	longestRest  = 400 * time.Millisecond
)

// A patience decides when a worker rests.
type patience struct {
	resting           bool
	waitBegan, looked time.Time
	stalled           time.Duration // beyond its share
	rest              time.Duration // the length of the last one
	restEnds          time.Time
}

// look notes the time during a wait, which is a new one or the same as at the last look.
func (p *patience) look(now time.Time, newWait bool) {
	if newWait || p.resting {
		p.waitBegan = now
	}
	if passed := now.Sub(p.looked); now.Sub(p.waitBegan) > longWait {
		p.stalled += min(passed, stallAllowed/2) // one long freeze proves nothing
	} else {
		p.stalled = max(p.stalled-passed/stallShare, 0)
	}
	if p.stalled > stallAllowed {
		if now.Sub(p.restEnds) > shortestRest {
			p.rest = 0 // the last one was long enough
		}
		p.rest = min(max(2*p.rest, shortestRest), longestRest)
		p.stalled, p.restEnds = 0, now.Add(p.rest)
	}
	p.looked, p.resting = now, now.Before(p.restEnds)
}
