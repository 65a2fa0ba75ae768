package ranged

// This file makes a total cost less than a term for each neighbour.
//
// Take running sums of the cells along a direction. A row of equal weights in that
// direction is then the difference of two sums. So the totals are a weighted sum of the
// running sums, whose weights, the taps, are the differences of the rule's weights. That
// can be repeated while it makes the taps fewer. At any range, a square has 4 taps, a
// hexagon 6, a diamond 8 and a Gaussian 9. Those of a circle or a checkerboard grow
// only as the range does.
//
// The sums may overflow: a total is right modulo the size of its type, which is enough.

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/hashlife/hashlife/internal/kernel/ltl"
)

// A stencil says how to find the totals of a rule.
type stencil struct {
	directions []image.Point   // of the running sums, which may be taken in any order
	programs   [][]operation   // for triangles, a second is for those that are upside down
	reach      image.Rectangle // around all the offsets that are read
	growth     int             // no cell is born further than this beyond the box around the live ones
	flatRows   bool            // an empty row has the same running sums as the row above it
}

// An operation changes the totals, which start at 0. A program of them adds up the
// taps a binary digit of their weights at a time, so it needs no multiplication.
type operation struct {
	sign   int // +1 or -1 times the running sum at the offset; 0 doubles the totals
	offset image.Point
}

var south, east, southEast, southWest = image.Pt(0, 1), image.Pt(1, 0), image.Pt(1, 1), image.Pt(-1, 1)

// candidates are the lists of directions to try, each with the shapes that it suits.
var candidates = [][]image.Point{
	{},                                  // small or irregular
	{south},                             // circle
	{southEast},                         // checkerboard
	{south, east},                       // square, cross, hash
	{southEast, southWest},              // diamond, saltire
	{south, east, southEast},            // hexagon, asterisk, tripod
	{east, southEast, southWest},        // triangles
	{south, east, southEast, southWest}, // star
	{south, south, east, east},          // Gaussian
}

const (
	margin  = 4 // the most that a candidate moves a tap beyond the range
	sumCost = 3 // the running sums in one direction take about as long as so many operations
)

func newStencil(r *ltl.Rule) (s stencil) {
	upright, least := weightsOf(r, 0), math.MaxInt
	for _, directions := range candidates {
		cost := sumCost * len(directions)
		for _, w := range upright.differences(directions).values {
			cost += bits.OnesCount16(uint16(max(w, -w)))
		}
		if cost < least {
			s.directions, least = directions, cost
		}
	}
	s.programs = append(s.programs, upright.differences(s.directions).program())
	if r.Triangular {
		s.programs = append(s.programs, weightsOf(r, 1).differences(s.directions).program())
	}
	s.reach = image.Rect(0, 0, 1, 1).Inset(-r.Range)
	for _, d := range s.directions {
		s.reach = s.reach.Union(s.reach.Sub(d))
	}
	s.growth = upright.growth(fewestForBirth(r))
	s.flatRows = slices.Equal(s.directions, []image.Point{south}) || slices.Equal(s.directions, []image.Point{south, east})
	return s
}

// fewestForBirth returns the least weight of live neighbours with which a cell may be born.
func fewestForBirth(r *ltl.Rule) int {
	fewest := math.MaxInt
	for _, i := range slices.Concat(r.Birth[:]...) {
		fewest = min(fewest, max(i.Low, -i.High))
	}
	return fewest / max(int(slices.Max(r.Value[:])), -int(slices.Min(r.Value[:])), 1)
}

// weights is a square of them in reading order, with its centre at offset 0, 0.
type weights struct {
	values []int16
	radius int
}

func (w weights) width() int { return 2*w.radius + 1 }

// weightsOf returns the weights of the cell at x, 0.
func weightsOf(r *ltl.Rule, x int64) weights {
	w := weights{radius: r.Range + margin}
	w.values = make([]int16, w.width()*w.width())
	for dy := -r.Range; dy <= r.Range; dy++ {
		for dx := -r.Range; dx <= r.Range; dx++ {
			w.values[(dy+w.radius)*w.width()+dx+w.radius] = int16(r.WeightAt(x, 0, dx, dy))
		}
	}
	return w
}

// growth returns the greatest distance at and beyond which, on any one side, there is so much weight.
func (w weights) growth(weight int) (distance int) {
	rows, columns := make([]int, w.width()), make([]int, w.width())
	for y := range rows {
		for x, v := range w.values[y*w.width():][:w.width()] {
			size := int(max(v, -v))
			rows[y], columns[x] = rows[y]+size, columns[x]+size
		}
	}
	var beyond [4]int
	for distance = w.radius; distance > 0; distance-- {
		before, after := w.radius-distance, w.radius+distance
		beyond = [4]int{beyond[0] + rows[before], beyond[1] + rows[after], beyond[2] + columns[before], beyond[3] + columns[after]}
		if slices.Max(beyond[:]) >= weight {
			break
		}
	}
	return distance
}

// differences returns the taps for running sums in some directions.
func (w weights) differences(directions []image.Point) weights {
	taps := slices.Clone(w.values)
	for _, d := range directions {
		for i, next := range taps[d.Y*w.width()+d.X:] {
			taps[i] -= next
		}
	}
	return weights{taps, w.radius}
}

func (w weights) program() (program []operation) {
	largest := max(slices.Max(w.values), -slices.Min(w.values))
	for digit := bits.Len16(uint16(largest)) - 1; digit >= 0; digit-- {
		for _, sign := range [...]int{+1, -1} {
			for i, weight := range w.values {
				if size := sign * int(weight); size > 0 && size>>digit&1 != 0 {
					program = append(program, operation{sign, image.Pt(i%w.width()-w.radius, i/w.width()-w.radius)})
				}
			}
		}
		if digit > 0 {
			program = append(program, operation{})
		}
	}
	return program
}
