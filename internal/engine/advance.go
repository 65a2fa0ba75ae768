package engine

import (
	"context"
	"math/big"
	"time"

	"github.com/hashlife/hashlife/internal/engine/stream"
	"github.com/hashlife/hashlife/internal/quadtree"
)

// Advance moves a pattern and its generation on by n. If it is cancelled or runs out of
// memory (canon.ErrFull), they are left at a generation that the pattern has reached.
//
// It may leave the cells on tiles, and the root out of date: see [Engine.UpdateTree].
func (e *Engine) Advance(ctx context.Context, root *quadtree.Root, generation, n *big.Int) error {
	e.progress = progress{reportedAt: time.Now()}
	r := &run{Engine: e, ctx: ctx, root: root, generation: generation, total: new(big.Int).Set(n), end: new(big.Int).Add(generation, n)}
	return r.onTilesOrNodes(new(big.Int).Set(n))
}

// onNodes advances by n with HashLife: on the tree, or on a flat grid of its nodes.
func (r *run) onNodes(n *big.Int) (err error) {
	f := r.forest
	r.streamModel.patternSize = f.Store.Size(stream.Lowest)
	r.releaseDepth(max(r.root.Level, n.BitLen()) + 3)
	if r.rule.Grid().Bounded() {
		err = f.Until(r.ctx, func() error { return r.onBoundedGrid(new(big.Int).Set(n)) })
	} else {
		err = r.onPlane(n)
	}
	_ = f.Try(func() { r.root.Node = f.Shrink(r.root.Node) }) // a padded root holds the same pattern
	return err
}

// A run is the state of one call of Advance. The models outlive it, and count all calls as one long run.
type run struct {
	*Engine
	ctx        context.Context
	root       *quadtree.Root
	generation *big.Int
	total      *big.Int // the generations to go at the start
	end        *big.Int // the generation to reach
}

// onPlane advances by n as if the grid had no edges.
func (r *run) onPlane(n *big.Int) error {
	if !r.rule.Alternates() {
		return r.adaptively(n)
	}
	// A step of more than one generation must start from an even one.
	even := new(big.Int).Set(n)
	if r.generation.Bit(0) == 1 && n.Sign() > 0 {
		if err := r.take(stepSize{count: 1, fromOdd: true}); err != nil {
			return err
		}
		even.Sub(even, big.NewInt(1))
	}
	oneMore := even.Bit(0) == 1
	if err := r.adaptively(even.SetBit(even, 0, 0)); err != nil || !oneMore {
		return err
	}
	return r.take(stepSize{count: 1})
}

// onTree advances by n with a step for each 32 of its bits. It takes them from the lowest, so
// the small nodes of each step serve the next.
func (r *run) onTree(n *big.Int) error {
	for bit := 0; bit < n.BitLen(); bit++ {
		if n.Bit(bit) == 0 {
			continue
		}
		if err := r.take(stepSizeAt(n, bit)); err != nil {
			return err
		}
		bit += countBits - 1
	}
	return nil
}

// take makes one step.
func (r *run) take(s stepSize) error {
	generations := s.generations()
	r.progress.current = r.share(generations)
	err := r.step(r.ctx, r.root, s)
	r.progress.current = 0
	if err == nil {
		r.advanced(generations, &r.ways.Tree)
	}
	return err
}

// advanced counts generations that the root has moved on by, and adds them to one of r.ways.
func (r *run) advanced(generations *big.Int, inWay *float64) {
	count, _ := generations.Float64()
	*inWay += count
	r.generation.Add(r.generation, generations)
	r.progress.before += r.share(generations)
	r.report(func() float64 { return 0 })
}

// share returns what part of the run some generations are, if anyone wants to know.
func (r *run) share(generations *big.Int) float64 {
	if r.OnProgress == nil {
		return 0
	}
	part, total := new(big.Float).SetPrec(53).SetInt(generations), new(big.Float).SetPrec(53).SetInt(r.total)
	share, _ := part.Quo(part, total).Float64()
	return share
}
