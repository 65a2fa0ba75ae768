package engine

import (
	"context"
	"math/big"
	"time"

	"github.com/hashlife/hashlife/internal/stream"
	"github.com/hashlife/hashlife/internal/tree"
)

// Advance moves a pattern and its generation on by n. If it is cancelled or
// runs out of memory (canon.ErrFull), they are left where the last whole step
// took them.
func (e *Engine) Advance(ctx context.Context, root *tree.Root, generation, n *big.Int) error {
	e.meter = meter{last: time.Now()}
	r := &run{Engine: e, ctx: ctx, root: root, generation: generation, total: new(big.Float).SetPrec(53).SetInt(n)}
	e.size = e.forest.Store.Size(stream.Lowest)
	e.refundDepth(max(root.Level, n.BitLen()) + 3)
	var err error
	if e.rule.Grid().Bounded() {
		err = e.forest.Until(ctx, func() error { return r.onGrid(new(big.Int).Set(n)) })
	} else {
		err = r.onPlane(n)
	}
	_ = e.forest.Try(func() { root.Node = e.forest.Shrink(root.Node) }) // a roomy root is as right as a tight one
	return err
}

// A run is one call of Advance.
type run struct {
	*Engine
	ctx        context.Context
	root       *tree.Root
	generation *big.Int
	total      *big.Float
}

// onPlane advances by n as if the grid had no edges. It takes the powers of
// two in n from the lowest, so the small squares of each step serve the next,
// and the bits that the kernel can do at once as a single step.
func (r *run) onPlane(n *big.Int) error {
	var last stride
	if r.rule.Alternates() && n.Sign() > 0 { // longer steps must start from even generations
		n = new(big.Int).Set(n)
		if r.generation.Bit(0) == 1 {
			if err := r.take(stride{few: 1, odd: true}); err != nil {
				return err
			}
			n.Sub(n, big.NewInt(1))
		}
		last.few = int(n.Bit(0))
		n.SetBit(n, 0, 0)
	}

	var first stride
	kernelBits := r.forest.Shape.Level - 1
	for bit := range kernelBits {
		first.few |= int(n.Bit(bit)) << bit
	}
	err := r.take(first)
	for bit := kernelBits; bit < n.BitLen() && err == nil; bit++ {
		if n.Bit(bit) == 1 {
			err = r.take(stride{power: bit})
		}
	}
	if err != nil {
		return err
	}
	return r.take(last)
}

// take makes one step. The zero stride is none.
func (r *run) take(s stride) error {
	if s == (stride{}) {
		return nil
	}
	length := big.NewInt(int64(max(s.few, 1)))
	length.Lsh(length, uint(s.power))
	if r.OnProgress != nil {
		share := new(big.Float).SetPrec(53).SetInt(length)
		r.meter.current, _ = share.Quo(share, r.total).Float64()
	}
	if err := r.step(r.ctx, r.root, s); err != nil {
		return err
	}
	r.generation.Add(r.generation, length)
	r.meter.before += r.meter.current
	r.report(func() float64 { return 0 })
	return nil
}
