package tree

import (
	"iter"
	"math/big"
	"math/bits"
)

// Cell returns the state of one cell of a pattern.
func (f *Forest) Cell(n Node, x, y *big.Int) uint8 {
	dx, dy := offset(n.Level, x, y)
	if !within(n.Level, dx) || !within(n.Level, dy) {
		return 0
	}
	for !f.IsLeaf(n) {
		n = f.Quarters(n)[quarterAt(n.Level, dx, dy)]
	}
	return f.cellNear(n, lowBits(dx, n.Level), lowBits(dy, n.Level))
}

// cellNear returns the state at x, y from the corner of a small square.
func (f *Forest) cellNear(n Node, x, y int) uint8 {
	for !f.IsLeaf(n) {
		n = f.Quarters(n)[y>>(n.Level-1)&1*2+x>>(n.Level-1)&1]
	}
	mask := f.Shape.Side() - 1
	return f.Shape.Cell(f.Data(n), x&mask, y&mask)
}

// A Placed is a square and its top left cell.
type Placed struct {
	Node
	X, Y *big.Int
}

// Squares yields the non-empty squares of a level that overlap a box, whose
// sides may be nil. The level is at least that of a leaf. The loop may sweep.
func (f *Forest) Squares(root *Root, level int, box Box) iter.Seq[Placed] {
	return func(yield func(Placed) bool) {
		var path []int // the quarters that lead from the root to the square in hand
		var visit func(p Placed) bool
		visit = func(p Placed) bool {
			if p.Empty() || !overlaps(p.X, p.Level, box.Left, box.Right) || !overlaps(p.Y, p.Level, box.Top, box.Bottom) {
				return true
			}
			if p.Level <= level {
				return yield(p)
			}
			half := power(p.Level - 1)
			xs, ys := [2]*big.Int{p.X, new(big.Int).Add(p.X, half)}, [2]*big.Int{p.Y, half.Add(p.Y, half)}
			for i := range 4 {
				sweeps := f.Sweeps
				path = append(path, i)
				if !visit(Placed{f.Quarters(p.Node)[i], xs[i%2], ys[i/2]}) || root.Empty() {
					return false
				}
				if path = path[:len(path)-1]; f.Sweeps != sweeps {
					p.Node = f.follow(root.Node, path)
				}
			}
			return true
		}
		x, y := Corner(root.Level)
		visit(Placed{root.Node, x, y})
	}
}

func (f *Forest) follow(n Node, path []int) Node {
	for _, i := range path {
		n = f.Quarters(n)[i]
	}
	return n
}

// overlaps reports whether the 2^level places from start meet those from low to high.
func overlaps(start *big.Int, level int, low, high *big.Int) bool {
	if high != nil && start.Cmp(high) > 0 {
		return false
	}
	return low == nil || start.Cmp(low) >= 0 || new(big.Int).Sub(low, start).BitLen() <= level
}

// Runs yields the live cells of a pattern in reading order, as the longest
// runs possible, counted from the cell x, y. All must lie within ±2^62 of it.
// It holds a row of leaves at a time, so its cost follows the leaves drawn.
func (f *Forest) Runs(root Node, x, y *big.Int) iter.Seq[Run] {
	return func(yield func(Run) bool) {
		// Sums that wrap around at 2^64 are exact where the cells are.
		dx, dy := offset(root.Level, x, y)
		r := runner{f: f, yield: yield, strips: make([][]column, root.Level)}
		if !root.Empty() && r.strip([]column{{root, -int64(lowBits(dx, 64))}}, -int64(lowBits(dy, 64))) && r.run.Length > 0 {
			yield(r.run)
		}
	}
}

// A column is a square in a strip: a row of squares, from left to right.
type column struct {
	Node
	x int64
}

type runner struct {
	f      *Forest
	yield  func(Run) bool
	strips [][]column // by level
	run    Run        // not yet yielded, since it may go on
}

func (r *runner) strip(columns []column, y int64) bool {
	if len(columns) == 0 {
		return true
	}
	if r.f.IsLeaf(columns[0].Node) {
		return r.rows(columns, y)
	}
	level := columns[0].Level - 1
	for south := range 2 {
		half := r.strips[level][:0]
		for _, c := range columns {
			quarters := r.f.Quarters(c.Node)
			for east, quarter := range quarters[2*south:][:2] {
				if !quarter.Empty() {
					half = append(half, column{quarter, c.x + int64(east)<<level})
				}
			}
		}
		if r.strips[level] = half; !r.strip(half, y+int64(south)<<level) {
			return false
		}
	}
	return true
}

func (r *runner) rows(leaves []column, top int64) bool {
	shape := r.f.Shape
	for y := range shape.Side() {
		for _, c := range leaves {
			leaf := r.f.Data(c.Node)
			for live := shape.Live(leaf, y); live != 0; live &= live - 1 {
				x := bits.TrailingZeros32(live)
				next := Run{X: c.x + int64(x), Y: top + int64(y), Length: 1, State: shape.Cell(leaf, x, y)}
				if next.Y == r.run.Y && next.X == r.run.X+r.run.Length && next.State == r.run.State {
					r.run.Length++
					continue
				}
				if r.run.Length > 0 && !r.yield(r.run) {
					return false
				}
				r.run = next
			}
		}
	}
	return true
}
