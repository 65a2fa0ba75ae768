// Package quadtree reads and edits patterns as quadtrees. It knows where cells
// are, and nothing of how they change with time.
//
// A pattern is one root node, placed as in a macrocell file: with h half its
// side, it covers x from -h to h-1 and y from -h+1 to h. Nodes are shared and
// never change, so an edit makes a new root. Most edits are a [recipe], and cost
// only the distinct nodes that they touch.
//
// Whatever makes nodes can run out of memory, and must be called inside
// [Forest.Try]. A sweep gives nodes new IDs, so only a [Root] outlives a Try.
package quadtree

import (
	"context"
	"math/big"
	"slices"

	"github.com/hashlife/hashlife/canon"
	"github.com/hashlife/hashlife/gc"
	"github.com/hashlife/hashlife/internal/arena"
	"github.com/hashlife/hashlife/internal/kernel"
	"github.com/hashlife/hashlife/internal/parallel"
	"github.com/hashlife/hashlife/memo"
)

// A Node is a square of cells, 2^Level wide.
type Node struct {
	Level int
	ID    canon.ID
}

// Empty reports whether the node has no live cell.
func (n Node) Empty() bool { return n.ID == 0 }

// key names a node in a form that maps hash quickly.
func (n Node) key() uint64 { return uint64(n.Level)<<32 | uint64(n.ID) }

// A Forest holds any number of patterns with one shape of leaf. It is not safe
// for concurrent use.
type Forest struct {
	Shape  kernel.Shape
	Store  *canon.Store
	Memo   *memo.Table
	Sweeps int

	Runner parallel.Runner // for the parallel loops of a fold

	roots  map[*Root]bool
	spares []Spare
	trying bool            // within Try
	ctx    context.Context // within Until

	uncached      bool // Total and Digest always fold; see Measure
	total         total
	counts        *counts
	bigCounts     cache[uint64, *big.Int]
	deepCounts    int // the calls of deepPopulation
	edges         cache[string, *big.Int]
	roundedCounts cache[uint64, *big.Float]
	commonStates  cache[uint64, uint8]
	digests       cache[uint64, residue]
	powers        []powers // by level, for digests
}

// NewForest returns an empty forest of at most limit bytes; zero is no limit.
func NewForest(shape kernel.Shape, limit int64) *Forest {
	return newForest(shape, canon.NewStore(shape.Level, shape.Bytes(), limit))
}

// Sibling returns an empty forest that shares the memory ceiling of f.
func (f *Forest) Sibling(shape kernel.Shape) *Forest {
	return newForest(shape, f.Store.Sibling(shape.Level, shape.Bytes()))
}

func newForest(shape kernel.Shape, store *canon.Store) *Forest {
	table := memo.New(store)
	return &Forest{Shape: shape, Store: store, Memo: table, roots: map[*Root]bool{}}
}

// Close frees the forest's memory, and leaves every root empty.
func (f *Forest) Close() {
	f.Memo.Clear()
	f.clearCaches()
	f.freeSpares()
	for root := range f.roots {
		root.Node = f.Nothing()
	}
}

// A Spare is a cache of another package that counts against the forest's ceiling.
type Spare interface{ Free(*arena.Budget) }

// AddCache makes Trim and Close free a spare.
func (f *Forest) AddCache(s Spare) { f.spares = append(f.spares, s) }

// RemoveCache frees a spare for good.
func (f *Forest) RemoveCache(s Spare) {
	s.Free(f.Budget())
	f.spares = slices.DeleteFunc(f.spares, func(adopted Spare) bool { return adopted == s })
}

func (f *Forest) freeSpares() {
	for _, s := range f.spares {
		s.Free(f.Budget())
	}
}

// Budget returns the count of bytes against the memory ceiling.
func (f *Forest) Budget() *arena.Budget { return f.Store.Budget() }

// Nothing returns the empty pattern. A pattern's root is never a leaf.
func (f *Forest) Nothing() Node { return Node{Level: f.Shape.Level + 1} }

// IsLeaf reports whether a node has cells rather than children.
func (f *Forest) IsLeaf(n Node) bool { return n.Level == f.Shape.Level }

// Data returns the bytes of a leaf. They are valid until a leaf is added.
func (f *Forest) Data(leaf Node) []byte { return f.Store.UnsafeLeaf(leaf.ID) }

// Quad returns the IDs of a node's children.
func (f *Forest) Quad(n Node) canon.Quad { return f.Store.Children(n.Level, n.ID) }

// Children returns a node's children: nw, ne, sw, se.
func (f *Forest) Children(n Node) [4]Node {
	q, level := f.Quad(n), n.Level-1
	return [4]Node{{level, q[0]}, {level, q[1]}, {level, q[2]}, {level, q[3]}}
}

// Join returns the node of a level that has the given children. For many
// nodes, the store's Intern is much faster.
func (f *Forest) Join(level int, q canon.Quad) Node {
	var id [1]canon.ID
	if q != (canon.Quad{}) {
		must(f.Store.Intern(level, []canon.Quad{q}, id[:]))
	}
	return Node{level, id[0]}
}

// Leaf returns the leaf with the given bytes, which must not lie in the store.
func (f *Forest) Leaf(data []byte) Node {
	var id [1]canon.ID
	must(f.Store.InternLeaves(data, id[:]))
	return Node{f.Shape.Level, id[0]}
}

// A Root is a node that survives sweeps, which keep its ID up to date.
type Root struct{ Node }

// Hold returns a new root, which lasts until it is released.
func (f *Forest) Hold(n Node) *Root {
	root := &Root{n}
	f.roots[root] = true
	return root
}

// Release lets a root's nodes be swept.
func (f *Forest) Release(root *Root) { delete(f.roots, root) }

// Sweep is gc.Sweep from the held roots and the given ones.
func (f *Forest) Sweep(ctx context.Context, roots []gc.Root, size int64, run parallel.Runner) (gc.Report, error) {
	f.Sweeps++
	f.clearCaches()
	held := make(map[*Root][]canon.ID, len(f.roots))
	for root := range f.roots {
		held[root] = []canon.ID{root.ID}
		roots = append(roots, gc.Root{Level: root.Level, IDs: held[root]})
	}
	report, err := gc.Sweep(ctx, f.Memo, roots, size, run)
	for root, ids := range held {
		root.ID = ids[0]
	}
	return report, err
}

// Trim frees the spares, and sweeps from the held roots alone.
func (f *Forest) Trim(size int64) {
	f.freeSpares()
	_, _ = f.Sweep(f.context(), nil, size, nil)
	f.poll() // Sweep fails only if the context has ended
}
