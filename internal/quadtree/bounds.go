package quadtree

import (
	"fmt"
	"image"
	"math/big"
	"slices"

	"github.com/hashlife/hashlife/canon"
)

// Bounds returns the smallest box around a pattern, unless it is empty.
func (f *Forest) Bounds(n Node) (Box, bool) {
	if n.Empty() {
		return Box{}, false
	}
	x, y := Corner(n.Level)
	left, top, right, bottom := f.edge(n, 1, 0), f.edge(n, 2, 0), f.edge(n, 1, 1), f.edge(n, 2, 2)
	return Box{left.Add(left, x), top.Add(top, y), right.Add(right, x), bottom.Add(bottom, y)}, true
}

// A deep pattern's edge is looked up at the levels that are multiples of this, and cached at the highest
// of them. So in a series, each box costs little more than the levels that are new.
const edgeCacheStride = 128

// edge returns how far the outermost cell on one side lies from a node's
// corner. It finds a bit at each level, looking only at the nodes that share
// the outermost column or row. The children i on that side have i&axis == outer.
func (f *Forest) edge(n Node, axis, outer int) *big.Int {
	at := new(big.Int)
	var buffers [3][64]canon.ID // most lines are this short, and make no garbage
	line := append(buffers[0][:0], n.ID)
	var halves [3][]canon.ID // by i&axis
	halves[0], halves[axis] = buffers[1][:], buffers[2][:]
	var newKey string
	var above, rest *big.Int // the bits above newKey's level, and those below the last level
	for level := n.Level; level > f.Shape.Level; level-- {
		f.poll()
		if level%edgeCacheStride == 0 {
			key := fmt.Sprint(level, axis, outer, slices.Clone(line)) // a copy, so that the buffers stay on the stack
			if rest, _ = f.edges.Get(key); rest != nil {
				break
			}
			if above == nil {
				newKey, above = key, new(big.Int).Set(at)
			}
		}
		halves[0], halves[axis] = halves[0][:0], halves[axis][:0]
		for _, id := range line {
			for i, child := range f.Quad(Node{level, id}) {
				if child != 0 {
					halves[i&axis] = append(halves[i&axis], child)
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
	if rest == nil {
		rest = big.NewInt(int64(f.edgeOfLeaves(line, axis, outer)))
	}
	at.Add(at, rest)
	if above != nil {
		f.edges.reserve(f, len(newKey)+bigCountBytes(n.Level))
		f.edges.put(f, newKey, above.Sub(at, above))
	}
	return at
}

func (f *Forest) edgeOfLeaves(line []canon.ID, axis, outer int) int {
	var box image.Rectangle
	for _, id := range line {
		box = box.Union(f.Shape.Bounds(f.Data(Node{f.Shape.Level, id})))
	}
	corner := box.Min
	if outer != 0 {
		corner = box.Max.Sub(image.Pt(1, 1))
	}
	if axis == 1 {
		return corner.X
	}
	return corner.Y
}
