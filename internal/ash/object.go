package ash

import (
	"context"
	"encoding/binary"
	"image"
	"iter"
	"slices"

	"github.com/hashlife/hashlife/hashlife/rule"
	"github.com/hashlife/hashlife/internal/seq"
	"github.com/hashlife/hashlife/memo"
)

// An orbit is all that an object does, wherever it is put.
type orbit struct {
	phases []Cells           // one period; the first starts with the cell 0, 0
	boxes  []image.Rectangle // around each phase
	shift  image.Point       // in one period
	hull   image.Rectangle   // at any time t, the object is within a cell of hull + t·velocity
	codes  []string          // of its independent parts; nil until a census asks
}

// A velocity is in cells per generation. Division rounds correctly, so equal
// fractions give equal velocities; with periods this short, others do not.
type velocity struct{ x, y float64 }

func (o *orbit) velocity() velocity {
	period := float64(len(o.phases))
	return velocity{float64(o.shift.X) / period, float64(o.shift.Y) / period}
}

// An object is an orbit, put in its place at time 0.
type object struct {
	*orbit
	origin image.Point
}

// at returns the phase at a time, which may be negative, and where it lies.
func (o object) at(t int) (phase int, origin image.Point) {
	period := len(o.phases)
	phase = (t%period + period) % period
	return phase, o.origin.Add(o.shift.Mul((t - phase) / period))
}

func (o object) boxAt(t int) image.Rectangle {
	phase, origin := o.at(t)
	return o.boxes[phase].Add(origin)
}

// cellsAt returns the cells of all the objects, each run alone to time t. Where
// two overlap, the cell is there twice.
func cellsAt(objects []object, t int) Cells {
	var cells Cells
	for _, o := range objects {
		phase, origin := o.at(t)
		cells = appendMoved(cells, o.phases[phase], origin)
	}
	return Sorted(cells)
}

// A Catalogue sifts the patterns of one rule, and remembers the small objects
// that it has met. It is for one goroutine at a time.
type Catalogue struct {
	rule   string
	table  table
	orbits memo.Cache[string, *orbit] // by shape
}

// These bound a catalogue's memory.
const (
	mostOrbits     = 1024
	mostOrbitCells = 512 // in all phases together
)

// Nameable reports whether apgcodes can name the objects of a rule. It must
// have two states, no edges, and no favourite direction.
func Nameable(r *rule.Rule) bool {
	if r.States() != 2 || r.Grid().Bounded() {
		return false
	}
	t := tableOf(r, false)
	return t.isotropic()
}

// NewCatalogue returns an empty catalogue, or false unless the rule is
// [Nameable] and the same in every generation.
func NewCatalogue(r *rule.Rule) (*Catalogue, bool) {
	if r.Alternates() || !Nameable(r) {
		return nil, false
	}
	return &Catalogue{rule: r.String(), table: tableOf(r, false)}, true
}

// Suits reports whether the catalogue is for this rule. Two rule tables may
// share a name, so it suits none.
func (c *Catalogue) Suits(r *rule.Rule) bool {
	return r.Family() == rule.TwoState && r.String() == c.rule
}

// object returns the object that cells are, if they come back within maxPeriod.
func (c *Catalogue) object(ctx context.Context, cells Cells, maxPeriod int) (object, bool) {
	shape := make([]byte, 0, 128)
	for _, p := range cells {
		p = p.Sub(cells[0])
		shape = binary.AppendVarint(binary.AppendVarint(shape, int64(p.X)), int64(p.Y))
	}
	o, ok := c.orbits.Get(string(shape))
	if !ok {
		if o, ok = c.table.orbit(ctx, cells, maxPeriod); ok && len(cells)*len(o.phases) <= mostOrbitCells {
			if c.orbits.Len() == mostOrbits {
				c.orbits.Clear()
			}
			c.orbits.Put(string(shape), o)
		}
	}
	return object{o, cells[0]}, ok && len(o.phases) <= maxPeriod
}

// mostFollowed bounds the population times the period of one orbit.
const mostFollowed = 1 << 22

// orbit runs cells alone, and reports whether they come back. It finds any
// period up to maxPeriod.
func (t *table) orbit(ctx context.Context, cells Cells, maxPeriod int) (*orbit, bool) {
	first := appendMoved(nil, cells, cells[0].Mul(-1))
	period, ok := seq.FindPeriod(seq.Take(t.future(ctx, first), 3*maxPeriod+1), sameShape)
	if !ok || period*len(first) > mostFollowed {
		return nil, false
	}
	phases := slices.Collect(seq.Take(t.future(ctx, first), period+1))
	if len(phases) <= period || !sameShape(first, phases[period]) {
		return nil, false // it only leads to a cycle
	}
	o := &orbit{phases: phases[:period], shift: phases[period][0]}
	for time, phase := range o.phases {
		box := phase.bounds()
		o.boxes = append(o.boxes, box)
		o.hull = o.hull.Union(box.Sub(o.shift.Mul(time).Div(period)))
	}
	return o, true
}

// future yields cells and the generations after them, until they have grown
// far more than the phases of an object do.
func (t *table) future(ctx context.Context, cells Cells) iter.Seq[Cells] {
	return func(yield func(Cells) bool) {
		for c := cells; len(c) <= 16*len(cells)+256 && ctx.Err() == nil && yield(c); {
			c = t.step(c)
		}
	}
}
