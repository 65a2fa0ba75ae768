package tree

import (
	"math/big"
	"slices"

	"github.com/hashlife/hashlife/canon"
)

// MaxCountLevel is the highest level whose population is sure to fit a uint64.
const MaxCountLevel = 31

// Population returns the number of live cells in a square. The caller must not
// change it.
func (f *Forest) Population(n Node) *big.Int {
	if n.Level <= MaxCountLevel || n.Empty() {
		return new(big.Int).SetUint64(f.Count(n))
	}
	if n.Level > maxNotedLevel {
		return f.deepPopulation(n)
	}
	if only, ok := f.loneQuarter(n); ok {
		return f.Population(only)
	}
	sum, ok := f.bigCounts.Get(n)
	if ok {
		return sum
	}
	sum = new(big.Int)
	for _, quarter := range f.Quarters(n) {
		sum.Add(sum, f.Population(quarter))
	}
	f.bigCounts.pay(f, int64(64+sum.BitLen()/8))
	return f.bigCounts.put(f, n, sum)
}

// Above this level, noting every square's population would take memory in
// proportion to the square of the depth.
const maxNotedLevel = 2048

// deepPopulation goes down a level at a time, and holds only how often each
// square of that level occurs.
func (f *Forest) deepPopulation(n Node) *big.Int {
	times := map[canon.ID]*big.Int{n.ID: big.NewInt(1)}
	var spare []*big.Int
	for level := n.Level; level > maxNotedLevel; level-- {
		below := make(map[canon.ID]*big.Int, len(times))
		for id, k := range times {
			for _, quarter := range f.Quad(Node{level, id}) {
				switch sum := below[quarter]; {
				case quarter == 0:
				case sum != nil:
					sum.Add(sum, k)
				case len(spare) > 0:
					below[quarter], spare = spare[len(spare)-1].Set(k), spare[:len(spare)-1]
				default:
					below[quarter] = new(big.Int).Set(k)
				}
			}
			spare = append(spare, k)
		}
		times = below
	}
	sum := new(big.Int)
	for id, k := range times {
		sum.Add(sum, k.Mul(k, f.Population(Node{maxNotedLevel, id})))
	}
	return sum
}

// Count is Population for a square of at most MaxCountLevel.
func (f *Forest) Count(n Node) (sum uint64) {
	if n.Empty() {
		return 0
	}
	if f.IsLeaf(n) {
		return uint64(f.Shape.Population(f.Data(n)))
	}
	if only, ok := f.loneQuarter(n); ok {
		return f.Count(only)
	}
	noted := n.Level > f.Shape.Level+1 // four leaves are quicker to count than to look up
	if noted {
		if sum, ok := f.counts.Get(n); ok {
			return sum
		}
	}
	q := f.Quad(n)
	f.Memory.Squares.Shelf(n.Level - 1).Prefetch(q[:])
	for _, id := range q {
		sum += f.Count(Node{n.Level - 1, id})
	}
	if noted {
		f.counts.put(f, n, sum)
	}
	return sum
}

// loneQuarter returns a square's quarter if the other three are empty. Sparse
// patterns are mostly such squares, and their counts are not worth noting,
// except now and then to keep the walks between notes short.
func (f *Forest) loneQuarter(n Node) (Node, bool) {
	q := f.Quad(n)
	occupied := min(q[0], 1) + min(q[1], 1) + min(q[2], 1) + min(q[3], 1)
	return Node{n.Level - 1, q[0] | q[1] | q[2] | q[3]}, occupied == 1 && n.Level%8 != 0
}

// Bounds returns the smallest box around a pattern, unless it is empty.
func (f *Forest) Bounds(n Node) (Box, bool) {
	if n.Empty() {
		return Box{}, false
	}
	x, y := Corner(n.Level)
	left, top, right, bottom := f.edge(n, 1, 0), f.edge(n, 2, 0), f.edge(n, 1, 1), f.edge(n, 2, 2)
	return Box{left.Add(left, x), top.Add(top, y), right.Add(right, x), bottom.Add(bottom, y)}, true
}

// edge returns how far the outermost cell on one side lies from a square's
// corner. It finds a bit at each level, looking only at the squares that share
// the outermost column or row. The quarters i on that side have i&axis == outer.
func (f *Forest) edge(n Node, axis, outer int) *big.Int {
	at := new(big.Int)
	line := []canon.ID{n.ID}
	var halves [3][]canon.ID // by i&axis
	for level := n.Level; level > f.Shape.Level; level-- {
		halves[0], halves[axis] = halves[0][:0], halves[axis][:0]
		for _, id := range line {
			for i, quarter := range f.Quad(Node{level, id}) {
				if quarter != 0 {
					halves[i&axis] = append(halves[i&axis], quarter)
				}
			}
		}
		half := outer
		if len(halves[half]) == 0 {
			half ^= axis
		}
		at.SetBit(at, level-1, uint(half/axis))
		slices.Sort(halves[half])
		line = append(line[:0], slices.Compact(halves[half])...)
	}
	box := f.Shape.Bounds(f.Data(Node{f.Shape.Level, line[0]}))
	for _, id := range line[1:] {
		box = box.Union(f.Shape.Bounds(f.Data(Node{f.Shape.Level, id})))
	}
	corner := box.Min
	if outer != 0 {
		corner.X, corner.Y = box.Max.X-1, box.Max.Y-1
	}
	if axis == 1 {
		return at.Add(at, big.NewInt(int64(corner.X)))
	}
	return at.Add(at, big.NewInt(int64(corner.Y)))
}
