package analyze

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/hashlife/hashlife/hashlife"
	"github.com/hashlife/hashlife/internal/ash"
)

const (
	defaultMaxGenerations = 1_000_000
	lifespanGrowth        = ash.MostCells // see clock.outgrown
)

// A Fate is the answer of [Lifespan]. If the pattern was not seen to settle,
// only Why is set.
type Fate struct {
	Settled bool
	Why     string // the reason that it is not, in words

	Lifespan   *big.Int
	Population *big.Int // at that generation

	// Census counts the final objects by apgcode. One that is too large for a
	// code has a name such as ov_p30. On a finite grid there is no census.
	Census map[string]int
}

// Lifespan finds the first generation that consists of exactly the final
// objects: still lifes, oscillators and spaceships that will never meet. It
// proves that they never do, so a glider that has a block in its way a million
// cells off is not final.
//
// A lifespan above maxGenerations is not reported. Nil means 1,000,000, and lets
// the search end early if the pattern grows by more than a million cells. The
// final objects may have 2^20 cells in all, and periods up to 1,024.
//
// The rule must be isotropic, have two states, and not alternate its
// background. On a finite grid, which nothing can leave, any rule will do: the
// lifespan is then the onset that [Identify] finds.
func Lifespan(ctx context.Context, u *hashlife.Universe, maxGenerations *big.Int) (Fate, error) {
	limit, err := readLimit(maxGenerations, defaultMaxGenerations)
	if err != nil {
		return Fate{}, err
	}
	if width, height := u.Rule().Grid().Size(); width != 0 && height != 0 {
		return lifespanOnGrid(ctx, u, maxGenerations)
	}
	catalogue := borrowCatalogue(u.Rule())
	if catalogue == nil {
		return Fate{}, fmt.Errorf("cannot take a census under %v; lifespan needs a finite grid, "+
			"or an unbounded isotropic rule with two states and a steady background", u.Rule())
	}
	defer returnCatalogue(catalogue)
	c := newClock(ctx, u)
	defer c.close()

	// The proof is easier once the spaceships are clear of the rest, so the last
	// try comes well after the limit, and looks harder.
	for t, last := firstSurvey, false; !last; t *= 2 {
		if err := c.visit(t); err != nil {
			return Fate{}, err
		}
		if maxGenerations == nil && c.outgrown(lifespanGrowth) {
			return Fate{Why: c.growth()}, nil
		}
		wide := window(t)
		if last = t >= limit+limit/2; last {
			wide = max(wide, min(t, widestWindow))
		}
		a, err := c.survey(catalogue, wide, ash.MostCells)
		if err != nil {
			return Fate{}, err
		} else if a == nil {
			continue
		}
		lifespan, err := c.settling(a, t)
		if err != nil {
			return Fate{}, err
		} else if lifespan > limit {
			break
		}
		population := a.Population(lifespan - t)
		return Fate{Settled: true, Lifespan: big.NewInt(int64(lifespan)), Population: big.NewInt(int64(population)), Census: a.Census()}, nil
	}
	return unsettled(limit), nil
}

func unsettled(limit int) Fate {
	return Fate{Why: "not seen to settle within " + commas(limit) + " generations"}
}

// settling returns the time since which the pattern has been the ash that it is
// at time found. To look like that ash is not enough: a glider may yet graze a
// block, and leave both as they were.
func (c *clock) settling(a *ash.Ash, found int) (int, error) {
	known := found
	return c.earliest(found, func(t int) (bool, error) {
		if err := c.visit(t); err != nil {
			return false, err
		}
		population := a.Population(t - found)
		if c.Population().Cmp(big.NewInt(int64(population))) != 0 {
			return false, nil
		}
		cells, ok := c.cells(population)
		if ok = ok && slices.Equal(cells, a.Cells(t-found)) && a.Undisturbed(c.ctx, t-found, known-found); ok {
			known = t
		}
		return ok, c.ctx.Err()
	})
}

func lifespanOnGrid(ctx context.Context, u *hashlife.Universe, maxGenerations *big.Int) (Fate, error) {
	limit, _ := readLimit(maxGenerations, defaultMaxGridPeriod)
	id, err := Identify(ctx, u, big.NewInt(int64(max(limit, defaultMaxGridPeriod))))
	if err != nil {
		return Fate{}, err
	} else if id.Kind == Unknown || id.Onset.Int64() > int64(limit) {
		return unsettled(limit), nil
	}
	c := newClock(ctx, u)
	defer c.close()
	if err := c.seek(int(id.Onset.Int64())); err != nil {
		return Fate{}, err
	}
	return Fate{Settled: true, Lifespan: id.Onset, Population: u.Population()}, nil
}
