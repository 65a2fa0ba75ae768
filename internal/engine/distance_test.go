package engine

import (
	"testing"
	"time"
)

func TestDistanceFollowsMostTheftsAndNotTheOddOne(t *testing.T) {
	const quick, slow = farTheft / 2, 2 * farTheft
	var d distance
	for _, c := range []struct {
		usual, odd time.Duration
		far        bool
	}{{quick, time.Second, false}, {slow, 0, true}, {quick, slow, false}} {
		for i := range 1000 {
			theft := c.usual
			if i%4 == 0 {
				theft = c.odd
			}
			if d.note(theft); i > 5*majority && d.far() != c.far {
				t.Fatalf("after %d thefts, mostly of %v, far = %v", i, c.usual, d.far())
			}
		}
	}
}
