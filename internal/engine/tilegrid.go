package engine

import (
	"context"
	"errors"
	"math/big"

	"github.com/hashlife/hashlife/canon"
	"github.com/hashlife/hashlife/hashlife/rule"
	"github.com/hashlife/hashlife/internal/arena"
	"github.com/hashlife/hashlife/internal/engine/ranged"
	"github.com/hashlife/hashlife/internal/engine/tiles"
	"github.com/hashlife/hashlife/internal/kernel/transition"
	"github.com/hashlife/hashlife/internal/quadtree"
)

// Tiles can be measured without a tree.
type Tiles interface {
	Population() int64
	Bounds() (tiles.Box, bool)
}

// A stepper is a sparse grid of cells that is stepped in place: a tiles.Grid, or under
// Larger than Life a ranged.Grid.
type stepper interface {
	Tiles
	Load(f *quadtree.Forest, root quadtree.Node, odd bool) error
	Tree(f *quadtree.Forest) quadtree.Node
	Advance(ctx context.Context, n int64) (done int64, err error)
	Settled() bool
	Stats() tiles.Stats
	Free(*arena.Budget)
}

// A tileGrid is the engine's stepper, and how its cells relate to the root.
type tileGrid struct {
	stepper                // made when first needed
	loaded   quadtree.Node // the root when they were last the same; the zero Node if the stepper is empty
	sweeps   int           // of the forest then, since a sweep gives that ID to another node
	ahead    big.Int       // generations since then
	stepping bool
}

// Free empties the stepper, unless it has the only copy of the pattern.
func (g *tileGrid) Free(b *arena.Budget) {
	if g.stepper != nil && g.ahead.Sign() == 0 && !g.stepping {
		g.stepper.Free(b)
		g.loaded = quadtree.Node{}
	} else if large, ok := g.stepper.(*ranged.Grid); ok {
		large.FreeScratch()
	}
}

// Tiles returns the tiles that have the pattern while its root is out of date, and otherwise nil.
func (e *Engine) Tiles() Tiles {
	if e.tiles.ahead.Sign() == 0 {
		return nil
	}
	return e.tiles.stepper
}

// UpdateTree brings a root up to date after Advance. If that does not fit in memory, it
// returns canon.ErrFull, and takes the generation back to that of the root.
func (e *Engine) UpdateTree(root *quadtree.Root, generation *big.Int) error {
	g, f := &e.tiles, e.forest
	if g.ahead.Sign() == 0 {
		return nil
	}
	err := f.Try(func() { root.Node = g.Tree(f) })
	g.loaded, g.sweeps = root.Node, f.Sweeps
	if e.tileModel.onTiles {
		e.tileModel.treeCost += float64(g.Stats().Tiles) * convertCost
	}
	if err != nil {
		generation.Sub(generation, &g.ahead)
		g.loaded = quadtree.Node{}
	}
	g.ahead.SetInt64(0)
	return err
}

// onTilesOrNodes advances by left, in stretches that are each on tiles or on nodes.
func (r *run) onTilesOrNodes(left *big.Int) error {
	for left.Sign() > 0 {
		onTiles, length := r.chooseTiles(left)
		before := new(big.Int).Set(r.generation)
		var err error
		if onTiles {
			err = r.tileStretch(length)
		} else if err = r.UpdateTree(r.root, r.generation); err == nil {
			err = r.nodeStretch(length)
		}
		left.Sub(left, before.Sub(r.generation, before))
		if onTiles && !r.isRanged() && (errors.Is(err, tiles.ErrUnfit) || errors.Is(err, canon.ErrFull)) {
			r.tileModel.giveUpTiles()
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (e *Engine) isRanged() bool { return e.rule.Family() == rule.LargerThanLife }

// nodeStretch is onNodes, counted for the tile model.
func (r *run) nodeStretch(n *big.Int) error {
	before, from := r.nodeCost(), new(big.Int).Set(r.generation)
	err := r.onNodes(n)
	generations, _ := from.Sub(r.generation, from).Float64()
	r.tileModel.add(r.nodeCost()-before+callCost, generations)
	return err
}

// rangedStretchBytes is the work of a stretch under Larger than Life: the bytes of its tiles, times its generations.
const rangedStretchBytes = 4 << 20

// tileStretch advances by some of n on tiles: a few milliseconds of work, or all if nothing is active.
func (r *run) tileStretch(n *big.Int) error {
	g := &r.tiles
	if err := r.ctx.Err(); err != nil {
		return err
	}
	g.stepping = true
	defer func() { g.stepping = false }()
	if err := r.loadTiles(); err != nil {
		return err
	}
	before := g.Stats()
	if int64(before.Bytes) > r.forest.Budget().Limit()/4 && !r.isRanged() { // it may double, and its tree must fit beside it
		return canon.ErrFull
	}
	length := max(int64(r.tileModel.stretchCost()/tileCost)/int64(before.Active+1), 1)
	if r.isRanged() {
		length = max(rangedStretchBytes/int64(before.Bytes+1), 1)
	}
	if n.IsInt64() {
		length = min(length, n.Int64())
	}
	var done int64
	err := r.sweepingIfFull(func() error {
		more, err := g.Advance(r.ctx, length-done)
		done += more
		return err
	})
	advanced := big.NewInt(done)
	if err == nil && g.Settled() && advanced.Cmp(n) < 0 { // only the parity of the rest matters
		_, err = g.Advance(context.Background(), int64(n.Bit(0)^advanced.Bit(0)))
		if err == nil {
			advanced.Set(n)
		}
	}
	g.ahead.Add(&g.ahead, advanced)
	r.advanced(advanced, &r.ways.Tiles)
	generations, _ := advanced.Float64()
	r.tileModel.add(float64(g.Stats().Steps-before.Steps)*tileCost, generations)
	return err
}

// loadTiles puts the pattern on tiles, unless it is there.
func (r *run) loadTiles() (err error) {
	g, f := &r.tiles, r.forest
	if g.stepper == nil {
		if g.stepper, err = r.newStepper(); err != nil {
			return err
		}
	}
	// A rule that alternates must be loaded again, since its generation may have been renumbered.
	if g.ahead.Sign() > 0 || g.loaded == r.root.Node && g.sweeps == f.Sweeps && !r.rule.Alternates() {
		return nil
	}
	g.loaded = quadtree.Node{}
	if err := r.sweepingIfFull(func() error { return g.Load(f, r.root.Node, r.generation.Bit(0) == 1) }); err != nil {
		return err
	}
	g.loaded, g.sweeps = r.root.Node, f.Sweeps
	r.tileModel.spent += float64(g.Stats().Tiles) * convertCost
	return nil
}

func (e *Engine) newStepper() (stepper, error) {
	if e.isRanged() {
		g, err := ranged.New(transition.Of(e.rule).Ranged, e.rule.Grid(), e.forest.Budget(), e.threads)
		if err != nil {
			return nil, err
		}
		return g, nil
	}
	g, err := tiles.New(e.rule, e.forest.Budget())
	if err != nil {
		return nil, err
	}
	g.Runner = e.forest.Runner
	return g, nil
}

// sweepingIfFull calls try, and if memory runs out sweeps the forest and calls it again.
func (r *run) sweepingIfFull(try func() error) error {
	err := try()
	if errors.Is(err, canon.ErrFull) {
		r.forest.Trim(0)
		err = try()
	}
	return err
}
