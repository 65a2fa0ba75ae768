package ash

import (
	"context"
	"image"
	"iter"
	"slices"
)

// Census counts the objects by apgcode. What lies close together but would do
// the same apart, like the two blocks of a bi-block, is counted apart. It
// returns nil if the context ends.
func (a *Ash) Census(ctx context.Context) map[string]int {
	census := map[string]int{}
	for _, o := range a.objects {
		if o.codes == nil {
			var codes []string
			for _, phases := range a.table.parts(ctx, o.orbit) {
				if ctx.Err() == nil {
					codes = append(codes, partCode(phases, o.shift != image.Point{}))
				}
			}
			if ctx.Err() != nil {
				return nil
			}
			o.codes = codes
		}
		for _, code := range o.codes {
			census[code]++
		}
	}
	return census
}

// Census is [Ash.Census] for cells that come back as a whole after period. It
// returns nil if that is too much to follow.
func (c *Catalogue) Census(ctx context.Context, cells Cells, period int, afford Purse) (map[string]int, error) {
	if period*len(cells) > mostFollowed {
		return nil, nil
	}
	a, err := c.Sift(ctx, cells, period, period, afford)
	if a == nil && err == nil { // to follow them as one object takes far more memory, and no proof
		a, err = c.gather(ctx, []Cells{cells}, period, afford.beside(len(cells)))
	}
	if a == nil {
		return nil, err
	}
	return a.Census(ctx), nil
}

// parts splits an orbit into those that do not need each other, and returns
// the phases of each.
//
// A cell belongs with the cells that touch it and with those that it came from.
// And a part that would give birth if it were alone belongs with the cells that
// prevent that, as a table does with the block beside it.
func (t *table) parts(ctx context.Context, o *orbit) [][]Cells {
	starts := []int{0} // the cells of all phases are numbered in one series
	for i, phase := range o.phases {
		starts = append(starts, starts[i]+len(phase))
	}
	sets := newPartition(starts[len(o.phases)])
	var barren []site
	for i, phase := range o.phases {
		if ctx.Err() != nil {
			return nil
		}
		next, origin := object{orbit: o}.at(i + 1)
		for p, s := range sitesOf(phase, starts[i]) {
			child, lives := o.phases[next].index(p.Sub(origin))
			switch {
			case lives:
				sets.join(s.joinAll(sets), starts[next]+child)
			case slices.ContainsFunc(s, func(c member) bool { return neighbour(c.bit) == image.Point{} }):
				s.joinAll(sets)
			case !s.united(sets):
				barren = append(barren, slices.Clone(s))
			}
		}
	}
	for { // each round decides before it joins, so the order of the sites does not matter
		var needed []site
		for _, s := range barren {
			if t.wouldBear(s, sets) {
				needed = append(needed, s)
			}
		}
		if needed == nil {
			break
		}
		for _, s := range needed {
			s.joinAll(sets)
		}
	}

	var parts [][]Cells
	places := map[int]int{}
	for i, phase := range o.phases {
		for j, p := range phase {
			set := sets.find(starts[i] + j)
			if _, ok := places[set]; !ok {
				places[set] = len(parts)
				parts = append(parts, make([]Cells, len(o.phases)))
			}
			parts[places[set]][i] = append(parts[places[set]][i], p)
		}
	}
	return parts
}

// A site is the live cells of one 3×3 neighbourhood.
type site []member

type member struct{ bit, number int }

// sitesOf yields the sites that are not empty, with their centres. It numbers
// the cells from first on. Each site overwrites the one before.
func sitesOf(cells Cells, first int) iter.Seq2[image.Point, site] {
	return func(yield func(image.Point, site) bool) {
		var next [9]int // for each bit, the first cell that has not yet been that neighbour
		centreOf := func(bit int) image.Point { return cells[next[bit]].Sub(neighbour(bit)) }
		for s := make(site, 0, 9); ; s = s[:0] {
			var centre image.Point
			for bit, i := range next {
				if i == len(cells) {
					continue
				}
				if order := readingOrder(centreOf(bit), centre); len(s) == 0 || order < 0 {
					centre, s = centreOf(bit), append(s[:0], member{bit, first + i})
				} else if order == 0 {
					s = append(s, member{bit, first + i})
				}
			}
			if len(s) == 0 || !yield(centre, s) {
				return
			}
			for _, c := range s {
				next[c.bit]++
			}
		}
	}
}

// joinAll puts a site's cells in one set, and returns one of them.
func (s site) joinAll(sets partition) int {
	for _, c := range s[1:] {
		sets.join(s[0].number, c.number)
	}
	return s[0].number
}

// united reports whether a site's cells are all in one set.
func (s site) united(sets partition) bool {
	return !slices.ContainsFunc(s, func(c member) bool { return sets.find(c.number) != sets.find(s[0].number) })
}

// wouldBear reports whether the cells of any one set would bring a site to life.
func (t *table) wouldBear(s site, sets partition) bool {
	return slices.ContainsFunc(s, func(own member) bool {
		bits := 0
		for _, c := range s {
			if sets.find(c.number) == sets.find(own.number) {
				bits |= 1 << c.bit
			}
		}
		return t[bits]
	})
}
