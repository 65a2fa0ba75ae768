package ranged

import (
	"context"
	"image"
	"slices"
	"sync/atomic"
)

// minShare is the fewest due cells that repay waking another thread: about 50 µs of work.
const minShare = 1 << 17

// Advance takes n generations, or as many as it can before the context ends or
// memory runs out (arena.ErrFull). The grid is whole in any case.
func (g *Grid) Advance(ctx context.Context, n int64) (done int64, err error) {
	for ; done < n; done++ {
		if g.Settled() {
			g.parity ^= int(n-done) & 1
			return n, nil
		}
		if err := ctx.Err(); err != nil {
			return done, err
		}
		if err := g.step(); err != nil {
			return done, err
		}
	}
	return done, nil
}

// Settled reports whether the pattern is known to have period 1 or 2 for ever.
func (g *Grid) Settled() bool { return len(g.stepped) == 0 && len(g.due) == 0 }

// step takes one generation, or changes no cell.
func (g *Grid) step() error {
	if len(g.workers) == 0 {
		if err := g.addWorker(); err != nil {
			return err
		}
	}
	if g.markDue() != nil {
		g.prune()
		if err := g.markDue(); err != nil {
			return err
		}
	}
	cells := 0
	for _, t := range g.due {
		cells += g.tiles[t].due.Dx() * g.tiles[t].due.Dy()
	}
	threads := max(1, min(g.threads, len(g.due), cells/minShare))
	for len(g.workers) < threads {
		if g.addWorker() != nil {
			threads = len(g.workers)
		}
	}
	if threads == 1 {
		for _, t := range g.due {
			g.workers[0].step(t)
		}
	} else {
		var taken atomic.Int64
		g.runner(threads, func(thread int) {
			for i := int(taken.Add(1)); i <= len(g.due); i = int(taken.Add(1)) {
				g.workers[thread].step(g.due[i-1])
			}
		})
	}
	g.stepped, g.due = slices.DeleteFunc(g.due, func(t int32) bool { return g.tiles[t].changed.Empty() }), g.stepped
	g.parity, g.steps = g.parity^1, g.steps+int64(cells)
	if len(g.tiles) >= g.pruneAt {
		g.prune()
	}
	return nil
}

// markDue makes due every cell within range of a change. If it fails, it can be called again.
func (g *Grid) markDue() error {
	for len(g.stepped) > 0 {
		last := len(g.stepped) - 1
		for p := range g.pieces(g.tiles[g.stepped[last]].changed.Inset(-g.rule.Range)) {
			if p.outside {
				continue
			}
			t, err := g.tileAt(p.Min)
			if err != nil {
				return err
			}
			if g.tiles[t].due.Empty() {
				g.due = append(g.due, t)
			}
			g.tiles[t].due = g.tiles[t].due.Union(p.Rectangle)
		}
		g.tiles[g.stepped[last]].changed, g.stepped = image.Rectangle{}, g.stepped[:last]
	}
	return nil
}

// prune drops the tiles that are empty and idle, which moving objects leave behind.
func (g *Grid) prune() {
	size, kept := 2*g.generationBytes(), int32(0)
	g.stepped, g.due = g.stepped[:0], g.due[:0]
	for i, t := range g.tiles {
		cells := g.cells.Items[i*size:][:size]
		if t.due.Empty() && t.changed.Empty() && g.population(i, 0)+g.population(i, 1) == 0 {
			delete(g.index, t.corner)
			g.budget.Add(-tileBytes)
			continue
		}
		if int(kept) != i {
			copy(g.cells.Items[int(kept)*size:], cells)
			clear(cells)
			g.tiles[kept], g.index[t.corner] = t, kept
		}
		if !t.changed.Empty() {
			g.stepped = append(g.stepped, kept)
		}
		if !t.due.Empty() {
			g.due = append(g.due, kept)
		}
		kept++
	}
	g.tiles, g.pruneAt = g.tiles[:kept], 2*int(kept)+4
}
