package engine

import (
	"math/big"

	"github.com/hashlife/hashlife/hashlife/rule"
	"github.com/hashlife/hashlife/internal/quadtree"
)

// onBoundedGrid advances by left on a bounded grid, in leaps. A pattern far from the
// edges leaps as it would on the plane. Otherwise it gets a border of its own
// copies, leaps as far as that is wide, and is cropped again. Once it repeats
// itself, all the whole periods of the run are skipped, even beyond left.
func (r *run) onBoundedGrid(left *big.Int) error {
	f, edges := r.forest, rectOf(r.rule.Grid())
	repeats := earlierState{Root: f.Hold(f.Nothing())}
	defer f.Release(repeats.Root)

	for left.Sign() > 0 {
		box, alive := f.Bounds(r.root.Node)
		if !alive {
			r.generation.Add(r.generation, left)
			return nil
		}
		leap, gap := r.margin(box, edges), clearance(box, edges)
		switch {
		case gap >= leap:
			leap = floorPower(gap)
		case gap < 0:
			leap = 1 // cells outside count for one generation, then go
			if err := r.clearJoinedCorners(); err != nil {
				return err
			}
		}
		if left.IsInt64() && left.Int64() < leap {
			leap = left.Int64()
		}
		var patches []patch
		if gap < leap {
			patches = border(r.rule.Grid(), leap)
		}
		if err := r.leap(big.NewInt(leap), patches); err != nil {
			return err
		}
		left.Sub(left, big.NewInt(leap))
		if err := r.skipPeriods(&repeats, left); err != nil {
			return err
		}
	}
	return nil
}

// clearJoinedCorners removes the four cells just outside the grid's corners,
// where those stand for cells of the grid. Golly ignores them too.
func (r *run) clearJoinedCorners() error {
	g, corners := r.rule.Grid(), rectOf(r.rule.Grid()).grown(1)
	if w, h := g.Size(); w == 0 || h == 0 || g.Topology() == rule.Plane {
		return nil
	}
	return r.forest.Try(func() {
		for _, x := range []int64{corners.left, corners.right} {
			for _, y := range []int64{corners.top, corners.bottom} {
				r.root.Node = r.forest.Set(r.root.Node, big.NewInt(x), big.NewInt(y), 0)
			}
		}
	})
}

// margin returns a width for the border: enough to pay for making it, and
// little beside the pattern, since it is computed too.
func (r *run) margin(box quadtree.Box, grid rect) int64 {
	if !r.unrolls() {
		return 1
	}
	side := min(grid.right-grid.left, grid.bottom-grid.top) + 1
	extent := side
	for _, span := range [][2]*big.Int{{box.Left, box.Right}, {box.Top, box.Bottom}} {
		if size := new(big.Int).Sub(span[1], span[0]); size.IsInt64() {
			extent = min(extent, size.Int64()+1)
		}
	}
	return floorPower(min(2*side, max(extent/4, 16)))
}

// clearance returns the least number of cells between a box and the grid's
// edges. It is negative if the box sticks out.
func clearance(box quadtree.Box, grid rect) int64 {
	least, edges := big.NewInt(far), grid.box()
	for _, sides := range [][2]*big.Int{{box.Left, edges.Left}, {box.Top, edges.Top}, {edges.Right, box.Right}, {edges.Bottom, box.Bottom}} {
		if sides[0] != nil && sides[1] != nil {
			if width := new(big.Int).Sub(sides[0], sides[1]); width.Cmp(least) < 0 {
				least = width
			}
		}
	}
	if least.Sign() < 0 {
		return -1
	}
	return least.Int64()
}

// leap advances by n with a border of patches. It works on a copy, so a
// failure leaves no border behind.
func (r *run) leap(n *big.Int, patches []patch) error {
	f, inside := r.forest, rectOf(r.rule.Grid()).box()
	attempt := *r
	attempt.root, attempt.generation = f.Hold(f.Nothing()), new(big.Int).Set(r.generation)
	defer f.Release(attempt.root)

	err := f.Try(func() {
		bordered := r.root.Node
		for _, p := range patches {
			bordered = f.Overlay(bordered, f.Move(f.Crop(r.root.Node, p.part), p.Turn, p.dx, p.dy))
		}
		attempt.root.Node = bordered
	})
	if err == nil {
		err = attempt.onPlane(n)
	}
	if err == nil {
		err = f.Try(func() { r.root.Node = f.Shrink(f.Crop(attempt.root.Node, inside)) })
	}
	if err == nil {
		r.generation.Set(attempt.generation)
	}
	return err
}
