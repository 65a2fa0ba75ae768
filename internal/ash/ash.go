// Package ash proves that a pattern has settled, and says into what.
//
// Ash is a set of objects that will never meet. An object is a still life, an
// oscillator or a spaceship: cells that come back when they are run alone. Once
// its phases are known, so is its place at every time, past or future.
//
// [Catalogue.Sift] guesses the objects of a pattern and then proves the guess,
// so a bad guess costs time and never gives a wrong answer. Read this file
// first, then object.go, ash.go for the proof, and census.go for the names.
package ash

import (
	"cmp"
	"context"
	"image"
	"math"
	"slices"

	"github.com/hashlife/hashlife/internal/seq"
)

const (
	// MostCells is the greatest population that may be sifted.
	MostCells = 1 << 20

	// Farthest bounds the coordinates and times that are given to this package,
	// so that a float64 holds them to a small fraction of a cell.
	Farthest = 1 << 44

	// longestJointPeriod is how long neighbouring objects are watched at most.
	longestJointPeriod = 1 << 16
)

// An Ash is a set of objects that never meet from time 0 on: each goes on for
// ever just as it would alone.
type Ash struct {
	table   *table
	objects []object
	fleets  [][]object // the objects, by velocity
}

// Sift returns the ash that cells are at time 0, or nil if it cannot prove them to be any.
//
// It lays a span of generations over each other, and takes each island there for an
// object, whose period must be at most maxPeriod. One generation will do for most.
// An object that falls into distant pieces in some phases needs a whole period.
func (c *Catalogue) Sift(ctx context.Context, cells Cells, span, maxPeriod int, afford Purse) (*Ash, error) {
	envelope := cells
	for phase := range seq.Take(c.table.future(ctx, cells), span) {
		if envelope = union(envelope, phase); len(envelope) > 4*MostCells {
			return nil, nil
		}
		if err := afford(len(envelope)); err != nil {
			return nil, err
		}
	}
	guesses := islands(cells, envelope)
	// Where there is life yet, there is nearly always a small spark to show it.
	slices.SortFunc(guesses, func(a, b Cells) int { return len(a) - len(b) })
	a, err := c.gather(ctx, guesses, maxPeriod, afford.beside(len(envelope)))
	if a == nil || !a.neverMeet(ctx) {
		return nil, cmp.Or(err, ctx.Err())
	}
	return a, nil
}

// neverMeet sorts the objects into fleets, and reports whether it can prove
// that they all leave each other alone.
func (a *Ash) neverMeet(ctx context.Context) bool {
	a.fleets = groupBy(a.objects, func(_ int, o object) velocity { return o.velocity() })
	for _, fleet := range a.fleets {
		for _, group := range neighbourhoods(fleet) {
			if !a.coexist(ctx, group) {
				return false
			}
		}
	}
	return a.Undisturbed(ctx, 0, math.MaxInt)
}

// Scatters reports whether the objects move apart, so that the whole never repeats.
func (a *Ash) Scatters() bool { return len(a.fleets) > 1 }

// Population returns the number of cells in [Ash.Cells].
func (a *Ash) Population(t int) (n int) {
	for _, o := range a.objects {
		phase, _ := o.at(t)
		n += len(o.phases[phase])
	}
	return n
}

// Cells returns the objects, each in its place and phase at time t. Before time
// 0 that is where they would have been, had they always existed.
func (a *Ash) Cells(t int) Cells { return cellsAt(a.objects, t) }

// leeway is how far apart two hulls must be for their objects to be out of
// reach: each object may stray from its hull by a cell.
const leeway = reach + 2

// neighbourhoods divides a fleet into groups that stay out of each other's reach.
func neighbourhoods(fleet []object) [][]object {
	hull := func(o object) image.Rectangle { return o.hull.Add(o.origin) }
	slices.SortFunc(fleet, func(a, b object) int { return hull(a).Min.X - hull(b).Min.X })
	sets := newPartition(len(fleet))
	for i, o := range fleet {
		around := hull(o).Inset(-leeway)
		for j := i + 1; j < len(fleet) && hull(fleet[j]).Min.X < around.Max.X; j++ {
			if hull(fleet[j]).Overlaps(around) {
				sets.join(i, j)
			}
		}
	}
	return groupBy(fleet, func(i int, _ object) int { return sets.find(i) })
}

// coexist reports whether objects of one velocity leave each other alone. If
// they do for one joint period, they do at all times.
func (a *Ash) coexist(ctx context.Context, group []object) bool {
	if len(group) == 1 {
		return true
	}
	period := 1
	for _, o := range group {
		for step := period; period%len(o.phases) != 0; {
			period += step
		}
		if period > longestJointPeriod {
			return false
		}
	}
	for t := range period {
		if ctx.Err() != nil || !a.independent(group, t) {
			return false
		}
	}
	return true
}

// independent reports whether objects make the step from time t together just
// as they would alone.
func (a *Ash) independent(objects []object, t int) bool {
	return slices.Equal(a.table.step(cellsAt(objects, t)), cellsAt(objects, t+1))
}

// Undisturbed reports whether the objects leave each other alone in every step
// between two times. It reports false if the context ends.
//
// Within a fleet they always do. Objects of two fleets pass each other once at
// most, and any step that they take within reach is simply tried.
func (a *Ash) Undisturbed(ctx context.Context, from, to int) bool {
	tried := map[int]bool{}
	pass := func(p, q object) bool {
		first, last := encounter(p, q, from, to)
		for t := first; t < last; t++ {
			if p.boxAt(t).Inset(-reach).Overlaps(q.boxAt(t)) && !tried[t] {
				if tried[t] = true; ctx.Err() != nil || !a.independent(a.objects, t) {
					return false
				}
			}
		}
		return true
	}
	for i, fleet := range a.fleets {
		for _, other := range a.fleets[:i] {
			for _, p := range fleet {
				if ctx.Err() != nil || slices.ContainsFunc(other, func(q object) bool { return !pass(p, q) }) {
					return false
				}
			}
		}
	}
	return true
}

// encounter narrows a span of time to that in which two objects of different
// velocities may be within reach.
func encounter(p, q object, from, to int) (first, last int) {
	a, b := p.hull.Add(p.origin).Inset(-leeway), q.hull.Add(q.origin)
	u, v := p.velocity(), q.velocity()
	startX, endX := whileBetween(b.Min.X-a.Max.X, b.Max.X-a.Min.X, u.x-v.x)
	startY, endY := whileBetween(b.Min.Y-a.Max.Y, b.Max.Y-a.Min.Y, u.y-v.y)
	start, end := max(startX, startY, float64(from)), min(endX, endY, float64(to))
	if start > end {
		return 0, 0
	}
	return max(int(start)-1, from), min(int(end)+2, to)
}

// whileBetween returns the times t at which low ≤ speed·t ≤ high.
func whileBetween(low, high int, speed float64) (start, end float64) {
	switch {
	case speed > 0:
		return float64(low) / speed, float64(high) / speed
	case speed < 0:
		return float64(high) / speed, float64(low) / speed
	case low <= 0 && 0 <= high:
		return math.Inf(-1), math.Inf(1)
	}
	return math.Inf(1), math.Inf(-1)
}
