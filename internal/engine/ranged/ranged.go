// Package ranged steps Larger than Life rules a generation at a time. HashLife gains
// little there, since a cell's future depends on so many others.
//
// The pattern is a sparse grid of square tiles with a byte for each cell. A tile holds
// an even and an odd generation, and a step writes over the one two before. Where no
// cell within range differs from two generations ago, the next generation is already
// there. So each tile keeps a box around its due cells, and only those are computed:
// still lifes and blinkers cost nothing. Nor does the empty space around a lone ship,
// beyond the distance at which a cell could be born.
//
// Read step.go first. worker.go computes a tile as stencil.go directs, with the loops in loops.go.
package ranged

import (
	"errors"
	"image"
	"iter"
	"math/bits"

	"github.com/hashlife/hashlife/hashlife/rule"
	"github.com/hashlife/hashlife/internal/arena"
	"github.com/hashlife/hashlife/internal/cpu"
	"github.com/hashlife/hashlife/internal/engine/tiles"
	"github.com/hashlife/hashlife/internal/kernel/ltl"
	"github.com/hashlife/hashlife/internal/parallel"
)

// maxLevel is that of the largest root. From within it, no run lasts long enough
// to take a coordinate past 2^62.
const maxLevel = 60

const maxSide = 1024 // of a tile

// ErrUnfit reports a pattern that has a cell too far away.
var ErrUnfit = errors.New("under a Larger than Life rule, every cell must be within 2^59 of the origin")

// A Grid is a pattern and its rule. It is not safe for concurrent use.
type Grid struct {
	rule    *ltl.Rule
	budget  *arena.Budget
	level   cpu.Level
	runner  parallel.Runner
	workers []worker // the scratch space of each thread that has any
	threads int
	stencil stencil

	side          int // of a tile, a power of two
	width, height int // of a bounded grid, or 0
	torus         bool
	origin        image.Point // other points are counted from it: the top left cell of a bounded grid, or see centreOn

	tiles   []tile
	index   map[image.Point]int32 // by the tile's corner
	recent  [64][64]int32         // a cache of the index, whose entries may be stale
	cells   arena.Array[byte]     // for each tile, its even and its odd generation
	parity  int                   // of the present generation
	stepped []int32               // the tiles whose changes have not yet made others due
	due     []int32               // the tiles that have due cells
	pruneAt int                   // the number of tiles at which to drop the empty ones
	steps   int64                 // cells computed
}

// A tile's boxes are in the grid's coordinates.
type tile struct {
	corner  image.Point
	due     image.Rectangle
	changed image.Rectangle    // around the cells that differ from two generations ago
	loaded  image.Rectangle    // around the cells that were loaded, until they have been written over
	live    [2]image.Rectangle // by parity, around the cells that are not in state 0; it may be loose
}

// tileBytes is what a tile takes of Go's heap: itself and its place in the index and the lists, as they grow.
const tileBytes = 480

// New returns an empty grid at an even generation, which steps on up to so many threads.
// The rule's grid is unbounded, or a finite plane or torus with no shift.
func New(r *ltl.Rule, bounds rule.Grid, budget *arena.Budget, threads int) (*Grid, error) {
	level, err := cpu.Chosen()
	w, h := bounds.Size()
	g := &Grid{
		rule: r, budget: budget, level: level, runner: parallel.New(threads), threads: threads, stencil: newStencil(r),
		// The margin that a tile reads around itself should be a small part of its work.
		side:  min(max(1<<bits.Len(uint(8*r.Range-1)), 2*vector), maxSide),
		width: int(w), height: int(h), torus: bounds.Topology() == rule.Torus, origin: image.Pt(int(-w/2), int(-h/2)),
		index: map[image.Point]int32{},
	}
	return g, err
}

// Reset empties the grid, and keeps its memory.
func (g *Grid) Reset() {
	clear(g.cells.Items[:len(g.tiles)*2*g.generationBytes()])
	clear(g.index)
	g.budget.Add(-int64(len(g.tiles)) * tileBytes)
	g.tiles, g.stepped, g.due, g.parity, g.pruneAt = nil, nil, nil, 0, 0
}

// Free empties the grid and gives its memory back. The grid can be used again.
func (g *Grid) Free(*arena.Budget) {
	g.Reset()
	g.cells.Free(g.budget)
	g.FreeScratch()
	g.index = map[image.Point]int32{}
}

// Stats returns the grid's counts. A step is that of one cell.
func (g *Grid) Stats() tiles.Stats {
	return tiles.Stats{Steps: g.steps, Active: len(g.due), Tiles: len(g.tiles), Bytes: g.cells.Bytes()}
}

// generationBytes includes two vectors of zeros at the end, which the loops may reach. It is a whole number of cache lines.
func (g *Grid) generationBytes() int { return g.side*g.side + 2*vector }

// generation returns a tile's cells from a point on, in a generation of a parity.
func (g *Grid) generation(t int32, parity int, at image.Point) block[byte] {
	at = at.Sub(g.tiles[t].corner)
	return block[byte]{g.cells.Items[(2*int(t)+parity)*g.generationBytes()+at.Y*g.side+at.X:], g.side}
}

func (g *Grid) cornerOf(p image.Point) image.Point { return image.Pt(p.X&-g.side, p.Y&-g.side) }

// recentAt returns the place for a tile in the cache of the index.
func (g *Grid) recentAt(corner image.Point) *int32 {
	shift := bits.TrailingZeros(uint(g.side))
	return &g.recent[corner.Y>>shift&63][corner.X>>shift&63]
}

// find returns the tile that holds a point.
func (g *Grid) find(p image.Point) (t int32, ok bool) {
	corner := g.cornerOf(p)
	if t := *g.recentAt(corner); int(t) < len(g.tiles) && g.tiles[t].corner == corner {
		return t, true
	}
	t, ok = g.index[corner]
	return t, ok
}

// tileAt returns the tile that holds a point, and makes it if need be.
func (g *Grid) tileAt(p image.Point) (int32, error) {
	corner := g.cornerOf(p)
	if t, ok := g.find(p); ok {
		*g.recentAt(corner) = t
		return t, nil
	}
	if need := (len(g.tiles) + 1) * 2 * g.generationBytes(); need > len(g.cells.Items) {
		if !g.grow(need+need/4) && !g.grow(need) {
			return 0, arena.ErrFull
		}
	}
	if err := g.budget.Take(tileBytes); err != nil {
		return 0, err
	}
	g.index[corner], g.tiles = int32(len(g.tiles)), append(g.tiles, tile{corner: corner})
	return int32(len(g.tiles) - 1), nil
}

// grow makes room for so many bytes of tiles, unless that would leave none for their tree.
// Two bytes of a tile are a bit in each plane of a leaf, and the store may need that twice over.
func (g *Grid) grow(size int) bool {
	tree := size * (bits.Len(uint(g.rule.States-1)) + 1) / 8
	return int64(size-len(g.cells.Items)+tree) <= g.budget.Left() && g.cells.Resize(g.budget, size) == nil
}

// A piece is a part of a box that lies in one tile.
type piece struct {
	image.Rectangle             // where it is stored
	from            image.Point // where it starts in the box, which differs on a torus
	outside         bool        // it lies beyond the edge of a plane
}

// pieces cuts a box along the edges of the tiles and of the grid, in reading order.
func (g *Grid) pieces(box image.Rectangle) iter.Seq[piece] {
	return func(yield func(piece) bool) {
		for y := box.Min.Y; y < box.Max.Y; {
			top, height, aboveOrBelow := g.segment(y, box.Max.Y, g.height)
			for x := box.Min.X; x < box.Max.X; {
				left, width, beside := g.segment(x, box.Max.X, g.width)
				stored := image.Rectangle{image.Pt(left, top), image.Pt(left+width, top+height)}
				if !yield(piece{stored, image.Pt(x, y), aboveOrBelow || beside}) {
					return
				}
				x += width
			}
			y += height
		}
	}
}

// segment returns where a coordinate is stored, and the distance to end or to the
// next edge, in a direction in which the grid has a size.
func (g *Grid) segment(v, end, size int) (stored, length int, outside bool) {
	length = end - v
	switch {
	case size == 0:
	case g.torus:
		v = (v%size + size) % size
		fallthrough
	case 0 <= v && v < size:
		length = min(length, size-v)
	case v < 0:
		return v, min(length, -v), true
	default:
		return v, length, true
	}
	return v, min(length, g.side-v&(g.side-1)), false
}
