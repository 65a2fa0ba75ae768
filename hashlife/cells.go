package hashlife

import (
	"context"
	"iter"
	"math/big"
	"math/bits"

	"github.com/hashlife/hashlife/internal/engine"
	"github.com/hashlife/hashlife/internal/quadtree"
)

// Population returns the number of cells that are not in state 0.
func (u *Universe) Population() *big.Int {
	count := new(big.Int)
	if !u.onTiles(func(t engine.Tiles) { count.SetInt64(t.Population()) }) {
		u.mustMeasure(func(n quadtree.Node) { count.Set(u.forest.Total(n)) })
	}
	return count
}

// PopulationContext is [Universe.Population], which gives up when the context ends or memory runs out.
func (u *Universe) PopulationContext(ctx context.Context) (count *big.Int, err error) {
	if !u.onTiles(func(t engine.Tiles) { count = big.NewInt(t.Population()) }) {
		err = u.measure(ctx, func(n quadtree.Node) { count = new(big.Int).Set(u.forest.Total(n)) })
	}
	return count, err
}

// Bounds returns the smallest box around the pattern. If that is empty, it returns
// false and a box of no size at 0, 0.
func (u *Universe) Bounds() (Box, bool) {
	box, ok, err := u.BoundsContext(context.Background())
	must(err)
	return box, ok
}

// BoundsContext is [Universe.Bounds], which gives up when the context ends.
func (u *Universe) BoundsContext(ctx context.Context) (box Box, ok bool, err error) {
	if !u.onTiles(func(t engine.Tiles) { box, ok = boundsOfTiles(t) }) {
		err = u.read(ctx, func(n quadtree.Node) { box, ok = boundsOf(u.forest, n) })
	}
	return box, ok, err
}

// Cell returns the state of the cell at x, y.
func (u *Universe) Cell(x, y *big.Int) (state uint8) {
	must(notNil(x, y))
	must(u.read(context.Background(), func(n quadtree.Node) { state = u.forest.Cell(n, x, y) }))
	return state
}

// Cells yields every cell that is not in state 0, in no promised order. The
// loop may use the universe, and even change it: it goes on yielding the cells
// that there were when it began. If the loop closes the universe, it must not go on.
func (u *Universe) Cells() iter.Seq[Cell] { return u.cells(quadtree.Box{}) }

// CellsIn is Cells for those inside a box. The rest cost it nothing.
func (u *Universe) CellsIn(box Box) iter.Seq[Cell] { return u.cells(box.sides()) }

func (u *Universe) cells(box quadtree.Box) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		held := u.hold()
		defer u.release(held)
		must(u.eachCell(held, box, yield))
	}
}

// eachCell yields the live cells of a held root that lie in a box, with the universe unlocked.
// It returns ErrClosed if yield closes the universe and asks for more.
func (u *Universe) eachCell(held *quadtree.Root, box quadtree.Box, yield func(Cell) bool) error {
	between := func(low, n, high *big.Int) bool { return low == nil || low.Cmp(n) <= 0 && n.Cmp(high) <= 0 }
	must(u.lock())
	defer u.unlock()
	shape := u.forest.Shape
	leaf := make([]byte, shape.Bytes())
	for at := range u.forest.Nodes(held, shape.Level, box) {
		copy(leaf, u.forest.Data(at.Node))
		u.unlock()
		for row := range shape.Side() {
			live := shape.Live(leaf, row)
			places := make([][2]coordinate, bits.OnesCount32(live))
			for i := range places {
				column := bits.TrailingZeros32(live)
				live &= live - 1
				c := Cell{places[i][0].set(at.X, column), places[i][1].set(at.Y, row), shape.Cell(leaf, column, row)}
				if between(box.Left, c.X, box.Right) && between(box.Top, c.Y, box.Bottom) && !yield(c) {
					return nil
				}
			}
		}
		if err := u.lock(); err != nil {
			return err
		}
	}
	return nil
}

// A coordinate is a big.Int with room for a small value, so that a row of cells takes one allocation.
type coordinate struct {
	value big.Int
	words [2]big.Word
}

func (c *coordinate) set(corner *big.Int, offset int) *big.Int {
	return c.value.SetBits(c.words[:0]).SetInt64(int64(offset)).Add(&c.value, corner)
}
