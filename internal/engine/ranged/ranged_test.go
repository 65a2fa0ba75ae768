package ranged

import (
	"errors"
	"fmt"
	"maps"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hashlife/hashlife/hashlife/rule"
	"github.com/hashlife/hashlife/internal/arena"
	"github.com/hashlife/hashlife/internal/cpu"
	"github.com/hashlife/hashlife/internal/engine/tiles"
	"github.com/hashlife/hashlife/internal/kernel"
	"github.com/hashlife/hashlife/internal/kernel/ltl"
	"github.com/hashlife/hashlife/internal/lifetest"
	"github.com/hashlife/hashlife/internal/quadtree"
)

const bosco = "R5,C0,M1,S34..58,B34..45,NM"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func gridOf(suffix string) rule.Grid { return must(rule.Parse("Life" + suffix)).Grid() }

// soup returns a square of random cells with its top left at x, y.
func soup(random *rand.Rand, states int, x, y, side int64) lifetest.Pattern {
	p := lifetest.Pattern{}
	for i := range side * side {
		if random.IntN(2) == 0 {
			p[lifetest.Point{X: x + i%side, Y: y + i/side}] = uint8(1 + random.IntN(states-1)*random.IntN(2))
		}
	}
	return p
}

type fixture struct {
	*Grid
	forest *quadtree.Forest
	root   *quadtree.Root
}

func load(t testing.TB, r *ltl.Rule, bounds rule.Grid, p lifetest.Pattern, odd bool, budget *arena.Budget) fixture {
	f := quadtree.NewForest(kernel.Shape{Level: leafLevel, Planes: bits.Len(uint(r.States - 1))}, 0)
	t.Cleanup(f.Close)
	builder := f.NewBuilder()
	for at, state := range p {
		must(0, builder.Add(quadtree.Run{X: at.X, Y: at.Y, Length: 1, State: state}))
	}
	g, root := must(New(r, bounds, budget, 2)), must(builder.Finish())
	t.Cleanup(func() { g.Free(budget) })
	must(0, g.Load(f, root.Node, odd))
	return fixture{g, f, root}
}

func (g fixture) pattern() lifetest.Pattern {
	p := lifetest.Pattern{}
	var tree quadtree.Node
	must(0, g.forest.Try(func() { tree = g.Tree(g.forest) }))
	for run := range g.forest.Runs(tree, new(big.Int), new(big.Int)) {
		for x := range run.Length {
			p[lifetest.Point{X: run.X + x, Y: run.Y}] = run.State
		}
	}
	return p
}

func boundsOf(p lifetest.Pattern) tiles.Box {
	b := tiles.Box{Left: 1e9, Top: 1e9, Right: -1e9, Bottom: -1e9}
	for at := range p {
		b = tiles.Box{Left: min(b.Left, at.X), Top: min(b.Top, at.Y), Right: max(b.Right, at.X), Bottom: max(b.Bottom, at.Y)}
	}
	return b
}

func randomRule(random *rand.Rand, letter rune, reach int) *ltl.Rule {
	digits := func(n int) string {
		var text strings.Builder
		for range n {
			fmt.Fprintf(&text, "%X", random.IntN(16))
		}
		return text.String()
	}
	states, cells, shape := []int{2, 2, 3, 6}[random.IntN(4)], (2*reach+1)*(2*reach+1), string(letter)
	switch letter {
	case '@':
		shape += digits(cells/4) + "L"[random.IntN(2):]
	case 'W':
		shape += digits(cells*(1+random.IntN(2))) + []string{"", "L", "," + digits(states)}[random.IntN(3)]
	}
	most := must(ltl.Parse(fmt.Sprintf("R%d,C%d,S,B,N%s", reach, states, shape))).Most
	for {
		list := func() string {
			low := random.IntN(most/3 + 1)
			return fmt.Sprintf("%d,%d-%d", random.IntN(most+1), low, low+random.IntN(most/2+1))
		}
		b0 := []string{"", "", "", "0,"}[random.IntN(4)]
		if r, err := ltl.Parse(fmt.Sprintf("R%d,C%d,S%s,B%s%s,N%s", reach, states, list(), b0, list(), shape)); err == nil {
			return r
		}
	}
}

func TestRandomRulesAgreeWithACellStepper(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, letter := range "MNC2BD+X*#HA3LGW@W@" {
		for _, reach := range []int{1, 2 + random.IntN(3), 8} {
			r, start := randomRule(random, letter, reach), int64(random.IntN(2))
			bounds := gridOf([]string{"", ":P37,33", ":T33,40", ":T70,32", ":P200,32"}[random.IntN(5)])
			want := soup(random, r.States, random.Int64N(30)-25, random.Int64N(30)-25, 14)
			var grids []fixture
			for level := range min(cpu.Best(), cpu.AVX2) + 1 {
				grids = append(grids, load(t, r, bounds, want, start == 1, arena.NewBudget(0)))
				grids[level].level = level
			}
			for generation := start; generation < start+int64(max(24/r.Range/r.Range, 2)); generation++ {
				want = lifetest.StepRanged(r, bounds, want, generation)
				for _, g := range grids {
					must(g.Advance(t.Context(), 1))
					if got := g.pattern(); !maps.Equal(got, want) {
						t.Fatalf("%s%v with %v, from generation %d: got %d cells, want %d", r.Name, bounds, g.level, generation, len(got), len(want))
					}
					if box, ok := g.Bounds(); g.Population() != int64(len(want)) || ok != (len(want) > 0) || ok && box != boundsOf(want) {
						t.Fatalf("%s%v: got %d cells in %v, want %d in %v", r.Name, bounds, g.Population(), box, len(want), boundsOf(want))
					}
				}
			}
		}
	}
}

// The rows above and below a thin pattern are left out of the running sums.
func TestAThinPatternAtALongRangeAgreesWithACellStepper(t *testing.T) {
	for _, text := range []string{"R17,C0,S3-200,B5-9,NM", "R17,C3,S3-200,B30-40,NC", "R17,C0,S1-9,B3-4,N+", "R17,C0,S3-200,B20-22,NN"} {
		r, random := must(ltl.Parse(text)), rand.New(rand.NewPCG(3, 3))
		want := soup(random, r.States, -100, 0, 8)
		maps.Copy(want, soup(random, r.States, 100, 3, 8))
		g := load(t, r, rule.Grid{}, want, false, arena.NewBudget(0))
		for generation := range int64(2) {
			want = lifetest.StepRanged(r, rule.Grid{}, want, generation)
			must(g.Advance(t.Context(), 1))
			if got := g.pattern(); !maps.Equal(got, want) || len(want) == 0 {
				t.Fatalf("%s, from generation %d: got %d cells, want %d", text, generation, len(got), len(want))
			}
		}
	}
}

func TestTotalsOfEverySizeAgreeWithPlainGoOnTwoThreads(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, text := range []string{bosco, "R10,C0,M1,S123..212,B123..170,NM", "R20,C0,S50000-95000,B70000-90000,NG"} {
		r := must(ltl.Parse(text))
		start := soup(random, 2, -250, -250, 520)
		fast, plain := load(t, r, rule.Grid{}, start, false, arena.NewBudget(0)), load(t, r, rule.Grid{}, start, false, arena.NewBudget(0))
		plain.level, plain.threads = cpu.Generic, 1
		must(fast.Advance(t.Context(), 6))
		must(plain.Advance(t.Context(), 6))
		if got, want := fast.pattern(), plain.pattern(); !maps.Equal(got, want) || len(want) == 0 || len(fast.workers) != 2 {
			t.Errorf("%s: got %d cells on %d threads, want %d on 2", text, len(got), len(fast.workers), len(want))
		}
	}
}

func TestTheWorkForACellDoesNotGrowWithTheSquareOfTheRange(t *testing.T) {
	for letters, most := range map[string]int{"M": 4, "NH+X#A3LG*": 80, "C2BD": 8 * 50} {
		for _, letter := range letters {
			s := newStencil(must(ltl.Parse("R50,C0,S,B,N" + string(letter))))
			if got := len(s.programs[0]); got > most {
				t.Errorf("N%c at range 50 takes %d operations, want at most %d", letter, got, most)
			}
		}
	}
}

// picture returns the cells marked o in rows that slashes separate.
func picture(rows string) lifetest.Pattern {
	p := lifetest.Pattern{}
	for y, row := range strings.Split(rows, "/") {
		for x, c := range row {
			if c == 'o' {
				p[lifetest.Point{X: int64(x), Y: int64(y)}] = 1
			}
		}
	}
	return p
}

func TestAGliderLeavesNoTilesBehind(t *testing.T) {
	glider, budget := picture(".o./..o/ooo"), arena.NewBudget(1<<20)
	g := load(t, must(ltl.Parse("1,3,3,3,4")), rule.Grid{}, glider, false, budget)
	must(g.Advance(t.Context(), 40_000))
	got := g.pattern()
	for at := range glider {
		if len(got) != 5 || got[lifetest.Point{X: at.X + 10_000, Y: at.Y + 10_000}] != 1 || len(g.tiles) > 12 {
			t.Fatalf("got %v in %d tiles, want the glider 10,000 cells on", got, len(g.tiles))
		}
	}
	g.Free(budget)
	if budget.Used() != 0 {
		t.Errorf("%d bytes are still counted after Free", budget.Used())
	}
}

func TestABlinkerReachesAnyGenerationAtOnce(t *testing.T) {
	r, blinker := must(ltl.Parse("1,3,3,3,4")), picture("ooo")
	g := load(t, r, rule.Grid{}, blinker, false, arena.NewBudget(0))
	must(g.Advance(t.Context(), 1e18+1))
	if got, want := g.pattern(), lifetest.StepRanged(r, rule.Grid{}, blinker, 0); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAGridThatRunsOutOfMemoryIsWhole(t *testing.T) {
	r, budget := must(ltl.Parse("R3,C0,S1-20,B1-2")), arena.NewBudget(300<<10)
	g, free := load(t, r, rule.Grid{}, picture("o"), false, budget), load(t, r, rule.Grid{}, picture("o"), false, arena.NewBudget(0))
	done, err := g.Advance(t.Context(), 1000)
	must(free.Advance(t.Context(), done))
	if !errors.Is(err, arena.ErrFull) || done == 0 || budget.Peak() > budget.Limit() || !maps.Equal(g.pattern(), free.pattern()) {
		t.Errorf("stopped at generation %d and %d bytes with %v; want ErrFull and that generation's cells", done, budget.Peak(), err)
	}
}

func BenchmarkAdvance(b *testing.B) {
	g := load(b, must(ltl.Parse(bosco)), rule.Grid{}, soup(rand.New(rand.NewPCG(1, 1)), 2, -512, -512, 1024), false, arena.NewBudget(0))
	g.threads = 1
	for b.Loop() {
		must(0, g.Load(g.forest, g.root.Node, false))
		must(g.Advance(b.Context(), 1000))
	}
	b.ReportMetric(float64(g.Stats().Steps)/float64(b.N), "cells/op")
}
