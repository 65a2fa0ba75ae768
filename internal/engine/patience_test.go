package engine

import (
	"testing"
	"time"
)

func TestAWorkerRestsOnlyWhileItStallsOften(t *testing.T) {
	const µs, ms = time.Microsecond, time.Millisecond
	for _, c := range []struct {
		name        string
		work, wait  time.Duration
		least, most float64 // share of the time spent resting
	}{
		{"short waits", 10 * µs, 200 * µs, 0, 0},
		{"rare stalls", 50 * ms, 3 * ms, 0, 0},
		{"a shared core", 1 * ms, 3 * ms, 0.95, 0.99},
	} {
		var p patience
		var rested time.Duration
		start := time.Unix(0, 0)
		now := start
		for now.Sub(start) < 10*time.Second {
			now = now.Add(c.work)
			for waited := time.Duration(0); waited < c.wait; waited += 20 * µs {
				p.look(now, waited == 0)
				now = now.Add(20 * µs)
			}
			if p.resting {
				rested += c.work + c.wait
			}
		}
		if share := rested.Seconds() / now.Sub(start).Seconds(); share < c.least || share > c.most {
			t.Errorf("%s: rested for %.3f of the time, want %v to %v", c.name, share, c.least, c.most)
		}
	}
}

func TestOneFreezeIsNoReasonToRest(t *testing.T) {
	var p patience
	p.look(time.Unix(0, 0), true)
	p.look(time.Unix(60, 0), false)
	if p.look(time.Unix(60, 20_000), false); p.resting {
		t.Error("a worker rests because its process was suspended once")
	}
}
