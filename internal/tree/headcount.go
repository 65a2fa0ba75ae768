package tree

import (
	"iter"
	"math/big"

	"github.com/hashlife/hashlife/canon"
	"github.com/hashlife/hashlife/internal/shelf"
)

// A headcount counts a pattern a level at a time: down, to see which squares it
// uses, and up again to add them. It reads each shelf in order and looks nothing
// up, so it is several times as fast as Population. But it leaves no notes for
// the next pattern.
type headcount struct {
	*Forest
	used []shelf.Set // by level
	account
}

// A total is the result of a forest's headcount.
type total struct {
	of    Node // none, once IDs have changed
	cells *big.Int
}

// Total is Population for a whole pattern. Most runs count just one, so the
// first gets a headcount.
func (f *Forest) Total(n Node) *big.Int {
	if f.first.cells == nil && !n.Empty() && n.Level <= maxNotedLevel && f.unnoted == 0 {
		f.first = total{n, f.headcount(n)}
	}
	if n == f.first.of {
		return f.first.cells
	}
	return f.Population(n)
}

func (f *Forest) headcount(n Node) *big.Int {
	h := headcount{Forest: f, used: make([]shelf.Set, n.Level+1)}
	defer h.refund(f)
	h.goDown(n)
	return h.goUp(n)
}

func (h *headcount) goDown(n Node) {
	h.used[n.Level] = shelf.NewSet(h.Store.Size(n.Level))
	h.used[n.Level].Add(n.ID)
	for level := n.Level; level > h.Shape.Level; level-- {
		nodes, below := h.Memory.Squares.Shelf(level).Nodes, shelf.NewSet(h.Store.Size(level-1))
		for batch := range h.batches(level) {
			for _, id := range batch {
				for _, quarter := range &nodes[id].Quad {
					below.Add(quarter)
				}
			}
		}
		h.used[level-1] = below
	}
	for level := h.Shape.Level; level <= n.Level; level++ {
		h.used[level].Complete()
		h.pay(h.Forest, int64(h.Store.Size(level)/5+h.used[level].Len()*sumBytes(level)))
	}
}

// sumBytes is about what the population of a square takes.
func sumBytes(level int) int {
	if level <= MaxCountLevel {
		return 8
	}
	return 80
}

func (h *headcount) goUp(n Node) *big.Int {
	level := h.Shape.Level
	leaves, small := h.Memory.Squares.Shelf(level), make([]uint64, 0, h.used[level].Len())
	for batch := range h.batches(level) {
		for _, id := range batch {
			small = append(small, uint64(h.Shape.Population(leaves.Leaf(id))))
		}
	}
	for level++; level <= min(n.Level, MaxCountLevel); level++ {
		small = addUp(h, level, small, func(nw, ne, sw, se uint64) uint64 { return nw + ne + sw + se })
	}
	large := make([]*big.Int, len(small))
	for i, sum := range small {
		large[i] = new(big.Int).SetUint64(sum)
	}
	for ; level <= n.Level; level++ {
		large = addUp(h, level, large, sumOfFour)
	}
	return large[h.used[n.Level].Rank(n.ID)]
}

// addUp returns the populations of a level's squares by rank, given those below.
func addUp[T uint64 | *big.Int](h *headcount, level int, below []T, add func(nw, ne, sw, se T) T) []T {
	nodes, ranks := h.Memory.Squares.Shelf(level).Nodes, &h.used[level-1]
	sums := make([]T, 0, h.used[level].Len())
	for batch := range h.batches(level) {
		for _, id := range batch {
			q := &nodes[id].Quad
			sums = append(sums, add(below[ranks.Rank(q[0])], below[ranks.Rank(q[1])], below[ranks.Rank(q[2])], below[ranks.Rank(q[3])]))
		}
	}
	return sums
}

// batches yields the squares of a level that the pattern uses, as they are being fetched.
func (h *headcount) batches(level int) iter.Seq[[]canon.ID] {
	return func(yield func([]canon.ID) bool) {
		squares, batch := h.Memory.Squares.Shelf(level), make([]canon.ID, 0, 128)
		flush := func() bool {
			h.mayStop()
			squares.Prefetch(batch)
			return yield(batch)
		}
		for id := range h.used[level].Between(0, squares.Size()) {
			if batch = append(batch, id); len(batch) == cap(batch) {
				if !flush() {
					return
				}
				batch = batch[:0]
			}
		}
		flush()
	}
}
