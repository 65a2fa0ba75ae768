package analyze

import (
	"context"
	"fmt"
	"iter"
	"math/big"

	"github.com/hashlife/hashlife/hashlife"
	"github.com/hashlife/hashlife/internal/ash"
	"github.com/hashlife/hashlife/internal/number"
)

const (
	defaultMaxPeriod     = 4_000_000
	defaultMaxGridPeriod = 100_000 // edges allow no long steps
	leastMaxOnset        = 1 << 10
	identifyGrowth       = 1 << 16 // cells; see clock.outgrown
)

// Identify says what a pattern is. It finds any period up to maxPeriod that
// begins within as many generations, or within 1,024 if that is more. A period
// P takes a few times √P looks at the pattern, whatever the limit.
//
// A nil maxPeriod means 4,000,000, or 100,000 on a bounded grid, and lets the
// search end early if the pattern grows to many times its size.
func Identify(ctx context.Context, u *hashlife.Universe, maxPeriod *big.Int) (Identity, error) {
	byDefault := defaultMaxPeriod
	if u.Rule().Grid().Bounded() {
		byDefault = defaultMaxGridPeriod
	}
	limit, err := readLimit(maxPeriod, byDefault)
	if err != nil {
		return Identity{}, err
	}
	c := newClock(ctx, u)
	defer c.close()
	catalogue := borrowCatalogue(u.Rule())
	defer returnCatalogue(catalogue)

	notFound := Identity{Kind: Unknown, Why: "found no period up to " + commas(limit)}
	seen := map[fingerprint]int{}
	for t, newRound := range looks(limit, max(limit, leastMaxOnset)) {
		if err := c.seek(t); err != nil {
			return Identity{}, err
		}
		print := c.fingerprint()
		if before, ok := seen[print]; ok {
			c.mark()
			id, err := c.describe(before, t-before)
			if err != nil || id.Kind != Unknown && id.Period.Int64() <= int64(limit) {
				return id, err
			} else if id.Kind != Unknown {
				return notFound, nil
			}
		}
		seen[print] = t
		if maxPeriod == nil && c.outgrown(identifyGrowth) {
			return Identity{Kind: Unknown, Why: c.growth()}, nil
		}
		if newRound && t >= firstSurvey && catalogue != nil {
			// Most small patterns end as ash that flies apart, and need no long search.
			a, err := c.survey(catalogue, min(window(t), 32), 1<<14)
			if err != nil {
				return Identity{}, err
			} else if a != nil && a.Scatters() {
				return Identity{Kind: Unknown, Why: "it never repeats, but settles into objects that move apart"}, nil
			}
		}
	}
	return notFound, nil
}

// looks yields rising times, of which two are a whole number of periods apart
// and past the onset, if neither is above its limit. It says which begin a round.
//
// A round takes m baby steps of one generation and then giant steps of m. Some
// giant step must land one period after some baby step:
//
//	|||||||||.......|.......|.......|.......|
//	     └─────── period ───────────┘
//
// The rounds begin at m² for m = 1, 2, 4..., so a short period is found soon,
// and every giant step is a power of two. The last begins at maxOnset.
func looks(maxPeriod, maxOnset int) iter.Seq2[int, bool] {
	return func(yield func(int, bool) bool) {
		round := func(start, end, m int) bool {
			for t := start; t < end; {
				if !yield(t, t == start) {
					return false
				}
				if t < start+m {
					t++
				} else {
					t += m
				}
			}
			return true
		}
		if !round(0, 1, 1) {
			return
		}
		m := 1
		for ; m*m < maxOnset; m *= 2 {
			if !round(m*m, min(4*m*m, maxOnset), m) {
				return
			}
		}
		round(maxOnset, maxOnset+maxPeriod+m, m)
	}
}

// Two times have one fingerprint if the pattern [repeats], and hardly ever otherwise.
type fingerprint struct {
	shape string
	x, y  int64 // the place, along finite sides only
	odd   bool  // the generation, if that matters
}

func (c *clock) fingerprint() fingerprint {
	f := fingerprint{shape: c.ShapeDigest(), odd: c.Rule().Alternates() && c.now%2 == 1}
	if grid := c.Rule().Grid(); grid.Bounded() {
		if box, ok := c.Bounds(); ok {
			width, height := grid.Size()
			f.x, f.y = box.X.Int64()*min(width, 1), box.Y.Int64()*min(height, 1)
		}
	}
	return f
}

// recurs reports whether the pattern of time t is back after some generations.
func (c *clock) recurs(t, generations int) (Shift, bool, error) {
	if err := c.visit(t); err != nil {
		return Shift{}, false, err
	}
	earlier := c.marks[c.lastMark(t)].cells
	if err := c.visit(t + generations); err != nil {
		return Shift{}, false, err
	}
	return repeats(c.Universe, earlier, big.NewInt(int64(generations)))
}

// describe works out the identity of a pattern that seems to recur from time t
// after period generations. If it does not, the kind is Unknown.
func (c *clock) describe(t, period int) (Identity, error) {
	shift, ok, err := c.recurs(t, period)
	if !ok {
		return Identity{Kind: Unknown}, err
	}
	for _, prime := range primeFactors(period) { // the least period divides every other
		shorter, ok, err := c.recurs(t, period/prime)
		if err != nil {
			return Identity{}, err
		} else if ok {
			period, shift = period/prime, shorter
		}
	}
	onset, err := c.earliest(t, func(t int) (bool, error) {
		_, ok, err := c.recurs(t, period)
		return ok, err
	})
	if err == nil {
		err = c.seek(onset)
	}
	if err != nil {
		return Identity{}, err
	}

	id := Identity{Kind: Predecessor, Onset: big.NewInt(int64(onset)), Period: big.NewInt(int64(period)), Shift: shift}
	switch {
	case isEmpty(c.Universe):
		id.Becomes = Empty
	case shift.moves():
		id.Becomes = Spaceship
	case period == 1:
		id.Becomes = StillLife
	default:
		id.Becomes = Oscillator
	}
	if onset == 0 {
		id.Kind = id.Becomes
	}
	id.Apgcode, err = c.apgcode(onset, period, shift.moves())
	return id, err
}

// apgcode returns the code of the object that is there from time onset, or "".
func (c *clock) apgcode(onset, period int, moves bool) (string, error) {
	if period > ash.MostCodedPeriod || !ash.Nameable(c.Rule()) {
		return "", nil
	}
	var phases []ash.Cells
	for t := onset; t < onset+period; t++ {
		if err := c.seek(t); err != nil {
			return "", err
		}
		cells, ok := c.cells(ash.MostCodedCells)
		if !ok {
			return "", nil
		}
		// On a live background the stored cells are holes, which no code describes.
		if !c.Rule().Alternates() || c.Generation().Bit(0) == 0 || len(cells) == 0 {
			phases = append(phases, cells)
		}
	}
	if code, ok := ash.Code(phases, period, moves); ok {
		return code, nil
	}
	return "", nil
}

// primeFactors returns the primes whose product is n.
func primeFactors(n int) (primes []int) {
	for p := 2; p*p <= n; p++ {
		for ; n%p == 0; n /= p {
			primes = append(primes, p)
		}
	}
	if n > 1 {
		primes = append(primes, n)
	}
	return primes
}

func (c *clock) growth() string {
	return fmt.Sprintf("it has grown to %s cells after %s generations", number.Commas(c.Population()), commas(c.now))
}

func commas(n int) string { return number.Commas(big.NewInt(int64(n))) }
