package engine

import (
	"math/big"
	"math/bits"

	"github.com/hashlife/hashlife/hashlife/rule"
	"github.com/hashlife/hashlife/internal/quadtree"
)

// An earlierState is a pattern on a bounded grid, to compare later ones with.
// It is renewed at doubling intervals, as in Brent's method.
type earlierState struct {
	*quadtree.Root
	generation *big.Int
	leaps      uint
}

// skipPeriods jumps over all whole periods up to the end of the run, if the pattern is as it was
// in the earlier state, or is that moved in a way that the grid cannot tell: anywhere on a
// torus, and along the infinite side of a plane. It takes them off left, which may go below zero.
func (r *run) skipPeriods(w *earlierState, left *big.Int) error {
	f, grid := r.forest, r.rule.Grid()
	defer func() {
		w.leaps++
		if bits.OnesCount(w.leaps) == 1 {
			w.Node, w.generation = r.root.Node, new(big.Int).Set(r.generation)
		}
	}()
	if w.generation == nil || r.rule.Alternates() && w.generation.Bit(0) != r.generation.Bit(0) {
		return nil
	}
	width, height := grid.Size()
	torus := grid.Topology() == rule.Torus
	heldX, heldY := width != 0 && !torus, height != 0 && !torus
	period := new(big.Int).Sub(r.generation, w.generation)
	periods := new(big.Int).Sub(r.end, r.generation)
	periods.Quo(periods, period)
	if periods.Sign() == 0 || heldX && heldY && w.Node != r.root.Node {
		return nil
	}
	return f.Try(func() {
		dx, dy, same := f.Shift(w.Node, r.root.Node)
		if !same || heldX && dx.Sign() != 0 || heldY && dy.Sign() != 0 {
			return
		}
		r.root.Node = r.slide(r.root.Node, dx.Mul(dx, periods), dy.Mul(dy, periods))
		left.Sub(left, period.Mul(period, periods))
		r.generation.Add(r.generation, period)
	})
}

// slide moves a pattern, and brings what leaves a torus back in at the other side.
func (r *run) slide(n quadtree.Node, dx, dy *big.Int) quadtree.Node {
	f, grid := r.forest, r.rule.Grid()
	width, height := grid.Size()
	shiftX, shiftY := grid.Shift()
	dropLaps(dy, height, dx, shiftX)
	dropLaps(dx, width, dy, shiftY)
	dropLaps(dy, height, dx, shiftX) // at most one shift is not zero

	// What is left is under a lap each way, so the copies next to the grid are enough.
	for _, move := range [][2]*big.Int{{dx, new(big.Int)}, {new(big.Int), dy}} {
		if move[0].Sign() == 0 && move[1].Sign() == 0 {
			continue
		}
		tiled := n
		for _, p := range border(grid, 1) {
			tiled = f.Overlay(tiled, f.Move(n, p.Turn, p.dx, p.dy))
		}
		n = f.Shrink(f.Crop(f.Translate(tiled, move[0], move[1]), rectOf(grid).box()))
	}
	return n
}

// dropLaps takes the whole laps of a side off a move along it. Each lap adds a
// shift to the move across.
func dropLaps(along *big.Int, side int64, across *big.Int, shift int64) {
	if side != 0 {
		laps, _ := new(big.Int).QuoRem(along, big.NewInt(side), along)
		across.Add(across, laps.Mul(laps, big.NewInt(shift)))
	}
}
