package kernel

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hashlife/hashlife/canon"
	"github.com/hashlife/hashlife/hashlife/rule"
	"github.com/hashlife/hashlife/internal/cpu"
)

// levels returns every level that this CPU can run.
func levels() (all []cpu.Level) {
	for level := cpu.Generic; level <= cpu.Best(); level++ {
		all = append(all, level)
	}
	return all
}

func parse(t testing.TB, text string) *rule.Rule {
	t.Helper()
	r, err := rule.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// A grid is a block, cell by cell.
type grid [][]uint8

func newGrid(side int) grid {
	g := make(grid, side)
	for y := range g {
		g[y] = make([]uint8, side)
	}
	return g
}

// step returns the next generation of all but the outermost cells.
func (g grid) step(r *rule.Rule, odd bool) grid {
	next := newGrid(len(g) - 2)
	for y, row := range next {
		for x := range row {
			var cells [9]uint8
			for i := range cells {
				cells[i] = g[y+i/3][x+i%3]
			}
			row[x] = r.Next(cells, odd)
		}
	}
	return next
}

// leaf returns the leaf whose top left is at x0, y0.
func (g grid) leaf(s Shape, x0, y0 int) []byte {
	leaf := make([]byte, s.Bytes())
	for y := range s.Side() {
		for x := range s.Side() {
			s.SetRun(leaf, x, y, 1, g[y0+y][x0+x])
		}
	}
	return leaf
}

// scribble fills a square, wrapping at the edges, with a soup that favours the
// low states.
func (g grid) scribble(rng *rand.Rand, states, size int) {
	x0, y0, density := rng.IntN(len(g)), rng.IntN(len(g)), 0.2+0.6*rng.Float64()
	for y := range size {
		for x := range size {
			if rng.Float64() < density {
				g[(y0+y)%len(g)][(x0+x)%len(g)] = uint8(1 + rng.IntN(states-1)*rng.IntN(2))
			}
		}
	}
}

// randomGrids returns n blocks. One in three is full, and the rest have a few
// small patches, which soon die or settle.
func randomGrids(rng *rand.Rand, r *rule.Rule, n int) []grid {
	grids := make([]grid, n)
	for i := range grids {
		side := 2 * ShapeOf(r).Side()
		grids[i] = newGrid(side)
		if rng.IntN(3) == 0 {
			grids[i].scribble(rng, r.States(), side)
		}
		for range rng.IntN(side/6 + 2) {
			grids[i].scribble(rng, r.States(), 2+rng.IntN(4))
		}
	}
	return grids
}

// pack cuts grids into leaves, the last of them first.
func pack(s Shape, grids []grid) (leaves []byte, blocks []canon.Quad) {
	blocks = make([]canon.Quad, len(grids))
	for i := 4*len(grids) - 1; i >= 0; i-- {
		blocks[i/4][i%4] = canon.ID(len(leaves) / s.Bytes())
		leaves = append(leaves, grids[i/4].leaf(s, i%2*s.Side(), i/2%2*s.Side())...)
	}
	return leaves, blocks
}

// kernels returns a clone of the kernel of each level that this CPU can run.
func kernels(r *rule.Rule) (all []*Kernel) {
	for _, level := range levels() {
		all = append(all, newAt(r, level).Clone())
	}
	return all
}

// agree checks kernels against a cell-by-cell stepper, for every length of step.
func agree(t *testing.T, r *rule.Rule, kernels []*Kernel, grids []grid, odd bool) {
	t.Helper()
	agreeUpTo(t, r, kernels, grids, odd, ShapeOf(r).Side()/2)
}

func agreeUpTo(t *testing.T, r *rule.Rule, kernels []*Kernel, grids []grid, odd bool, longest int) {
	t.Helper()
	s := ShapeOf(r)
	leaves, blocks := pack(s, grids)
	grids = append([]grid(nil), grids...)
	for generations := 1; generations <= longest; generations++ {
		var want []byte
		for i, g := range grids {
			grids[i] = g.step(r, odd != (generations%2 == 0))
			margin := s.Side()/2 - generations
			want = append(want, grids[i].leaf(s, margin, margin)...)
		}
		const past = 0xa5 // fills a spare leaf that must be left alone
		want = append(want, bytes.Repeat([]byte{past}, s.Bytes())...)
		for _, k := range kernels {
			got := bytes.Repeat([]byte{past}, len(want))
			k.Step(got, leaves, blocks, generations, odd)
			for i := range got {
				if got[i] != want[i] {
					t.Fatalf("%s under %s, %d generations from odd=%v: byte %d of result %d of %d = %#x, want %#x",
						r, k.Name(), generations, odd, i%s.Bytes(), i/s.Bytes(), len(blocks), got[i], want[i])
				}
			}
		}
	}
}

// allNeighbourhoods returns blocks whose centres hold every 3×3 square of two
// states, on both an even and an odd row.
func allNeighbourhoods() []grid {
	var grids []grid
	for i := range 1024 {
		if i%64 == 0 {
			grids = append(grids, newGrid(64))
		}
		x, y := 16+i%8*4, 16+i/8%8*4+i/512
		for bit := range 9 {
			grids[i/64][y+bit/3][x+bit%3] = uint8(i >> bit & 1)
		}
	}
	return grids
}

func TestLifeIsRightInEveryNeighbourhood(t *testing.T) {
	agree(t, rule.Life(), kernels(rule.Life()), allNeighbourhoods(), false)
}

func TestLifeAgreesWithACellStepperInBatchesOfAnySize(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for n := range 18 {
		agree(t, rule.Life(), kernels(rule.Life()), randomGrids(rng, rule.Life(), n), false)
	}
}

func BenchmarkStep(b *testing.B) {
	for _, text := range benchmarkRules {
		r := parse(b, text)
		for _, k := range kernels(r) {
			for _, kind := range []string{"sparse", "dense"} {
				b.Run(fmt.Sprintf("kernel=%s/rule=%s/block=%s", k.Name(), strings.ReplaceAll(text, "/", "_"), kind), func(b *testing.B) {
					benchmarkStep(b, r, k, kind == "dense")
				})
			}
		}
	}
}

// benchmarkStep times full steps. There are enough different blocks that the
// CPU cannot learn their branches.
func benchmarkStep(b *testing.B, r *rule.Rule, k *Kernel, dense bool) {
	rng, s := rand.New(rand.NewPCG(1, 1)), k.Shape()
	grids := make([]grid, 512)
	for i := range grids {
		grids[i] = newGrid(2 * s.Side())
		if dense {
			grids[i].scribble(rng, r.States(), 2*s.Side())
		}
		for range 4 {
			grids[i].scribble(rng, r.States(), 3)
		}
	}
	leaves, blocks := pack(s, grids)
	dst := make([]byte, len(blocks)*s.Bytes())
	for b.Loop() {
		k.Step(dst, leaves, blocks, s.Side()/2, false)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(blocks)), "ns/block")
}
