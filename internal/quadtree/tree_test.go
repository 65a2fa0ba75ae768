package quadtree

import (
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hashlife/hashlife/internal/kernel"
	"github.com/hashlife/hashlife/rle"
)

type point struct{ x, y int64 }

// cells is the plain model of a pattern.
type cells map[point]uint8

var shapes = []kernel.Shape{{Level: 5, Planes: 1}, {Level: 5, Planes: 3}, {Level: 2}, {Level: 3}}

// forEachPattern runs a test on random runs, in each shape of leaf.
func forEachPattern(t *testing.T, test func(t *testing.T, random *rand.Rand, f *Forest, root Node, model cells)) {
	for seed := range uint64(40) {
		shape, random := shapes[seed%4], rand.New(rand.NewPCG(seed, 1))
		t.Run(fmt.Sprintf("seed=%d", seed), func(t *testing.T) {
			f := NewForest(shape, 0)
			defer f.Close()
			root, model := randomPattern(t, random, f)
			test(t, random, f, root, model)
		})
	}
}

func randomPattern(t *testing.T, random *rand.Rand, f *Forest) (Node, cells) {
	b, model := f.NewBuilder(), cells{}
	spread := int64(4) << random.IntN(40)
	x0, y0 := random.Int64N(2*spread)-spread, random.Int64N(2*spread)-spread
	var runs []Run
	for range 1 + random.IntN(40) {
		run := Run{X: x0 + random.Int64N(150), Y: y0 + random.Int64N(150), Length: 1 + random.Int64N(40), State: 1}
		if f.Shape.Planes != 1 {
			run.State += uint8(run.Y & 0xff % 7)
		}
		if random.IntN(10) == 0 {
			run.Length += longRunLeaves << f.Shape.Level << random.IntN(4)
		}
		runs = append(runs, run)
		if random.IntN(2) == 0 { // one more, close by
			run.X, run.Length = run.X+random.Int64N(20)-5, 1+random.Int64N(4)
			runs = append(runs, run)
		}
	}
	if err := b.Add(runs...); err != nil {
		t.Fatal(err)
	}
	for _, run := range runs {
		for i := range run.Length {
			model[point{run.X + i, run.Y}] = run.State
		}
	}
	addRandomWords(t, random, b, model, point{x0, y0 - 40}) // on rows of their own
	root, err := b.Finish()
	if err != nil {
		t.Fatal(err)
	}
	return root.Node, model
}

func addRandomWords(t *testing.T, random *rand.Rand, b *Builder, model cells, near point) {
	words := make([]rle.Word, 20)
	for i := range words {
		w := rle.Word{X: near.x + random.Int64N(150), Y: near.y + random.Int64N(40), Cells: random.Uint64() << (i % 3 * 25)}
		for x := range int64(64) {
			if w.Cells>>x&1 == 1 {
				model[point{w.X + x, w.Y}] = 1
			}
		}
		words[i] = w
	}
	if err := b.AddWords(words); err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, what string, f *Forest, root Node, want cells) {
	t.Helper()
	got, last := cells{}, Run{Y: -1 << 62}
	for run := range f.Runs(root, new(big.Int), new(big.Int)) {
		if gap := run.X - last.X - last.Length; run.Y < last.Y || run.Y == last.Y && (gap < 0 || gap == 0 && run.State == last.State) {
			t.Fatalf("%s: run %v follows %v", what, run, last)
		}
		for i := range run.Length {
			got[point{run.X + i, run.Y}] = run.State
		}
		last = run
	}
	if !maps.Equal(got, want) {
		t.Fatalf("%s: got %d cells that differ from the %d wanted", what, len(got), len(want))
	}
}

func (c cells) mapped(move func(point) (point, bool)) cells {
	moved := cells{}
	for p, state := range c {
		if q, keep := move(p); keep {
			moved[q] = state
		}
	}
	return moved
}

func (c cells) extent() (left, top, right, bottom int64) {
	var xs, ys []int64
	for p := range c {
		xs, ys = append(xs, p.x), append(ys, p.y)
	}
	return slices.Min(xs), slices.Min(ys), slices.Max(xs), slices.Max(ys)
}

func TestABuiltPatternMeasuresAsItsCellsDo(t *testing.T) {
	forEachPattern(t, func(t *testing.T, _ *rand.Rand, f *Forest, root Node, model cells) {
		expect(t, "built", f, root, model)
		if got := f.Population(root); got.Int64() != int64(len(model)) {
			t.Errorf("population = %v, want %d", got, len(model))
		}
		if got := f.foldPopulation(root); got.Int64() != int64(len(model)) {
			t.Errorf("folded population = %v, want %d", got, len(model))
		}
		box, _ := f.Bounds(root)
		if got, want := fmt.Sprint(box.Left, box.Top, box.Right, box.Bottom), fmt.Sprint(model.extent()); got != want {
			t.Errorf("bounds = %s, want %s", got, want)
		}
		for p := range model {
			if got, want := f.Cell(root, big.NewInt(p.x), big.NewInt(p.y+1)), model[point{p.x, p.y + 1}]; got != want {
				t.Fatalf("the cell below %v = %d, want %d", p, got, want)
			}
		}
	})
}

func TestCopiesThatMoveEverFartherApartMeasureAsTheirCellsDo(t *testing.T) {
	forEachPattern(t, func(t *testing.T, random *rand.Rand, f *Forest, root Node, model cells) {
		left, top, right, bottom := model.extent()
		level := []int{2*edgeCacheStride - 4, f.maxCachedLevel()}[random.IntN(2)]
		for range 6 {
			level += random.IntN(4)
			far := new(big.Int).Lsh(big.NewInt(1+random.Int64N(3)), uint(level))
			pair := f.Overlay(root, f.Translate(root, far, new(big.Int).Neg(far)))
			want := Box{big.NewInt(left), new(big.Int).Sub(big.NewInt(top), far), new(big.Int).Add(big.NewInt(right), far), big.NewInt(bottom)}
			if got, _ := f.Bounds(pair); fmt.Sprint(got) != fmt.Sprint(want) {
				t.Fatalf("at level %d the box is %v, want %v", level, got, want)
			}
			if got := f.Population(pair); got.Cmp(big.NewInt(2*int64(len(model)))) != 0 {
				t.Fatalf("at level %d the population is %v, want %d", level, got, 2*len(model))
			}
		}
	})
}

func TestEditsAgreeWithEditingCells(t *testing.T) {
	forEachPattern(t, func(t *testing.T, random *rand.Rand, f *Forest, root Node, model cells) {
		dx, dy := random.Int64()>>random.IntN(60)>>3-9, -random.Int64()>>random.IntN(60)>>3
		for _, turn := range []Turn{NoTurn, {XX: -1, YY: 1}, {XX: 1, YY: -1}, {XY: -1, YX: 1}, {XY: 1, YX: 1}} {
			expect(t, fmt.Sprint("moved", turn), f, f.Move(root, turn, dx, dy), model.mapped(func(p point) (point, bool) {
				x, y := turn.Apply(p.x, p.y)
				return point{x + dx, y + dy}, true
			}))
		}
		if x, y, ok := f.Shift(root, f.Move(root, NoTurn, dx, dy)); !ok || x.Int64() != dx || y.Int64() != dy {
			t.Errorf("Shift = %v, %v, %v; want %d, %d", x, y, ok, dx, dy)
		}

		left, top, _, _ := model.extent()
		left, top = left+random.Int64N(60), top+random.Int64N(60)
		box := Box{big.NewInt(left), big.NewInt(top), big.NewInt(left + 70), big.NewInt(top + 70)}
		expect(t, "cropped", f, f.Crop(root, box), model.mapped(func(p point) (point, bool) {
			return p, left <= p.x && p.x <= left+70 && top <= p.y && p.y <= top+70
		}))

		for _, shape := range shapes[1:] {
			other := f.Sibling(shape)
			expect(t, fmt.Sprint("reshaped", shape), other, other.Reshape(f, root), model)
			other.Close()
		}

		over, overModel := randomPattern(t, random, f)
		maps.Copy(model, overModel)
		model[point{dx, dy}] = 1
		expect(t, "overlaid", f, f.Set(f.Overlay(root, over), big.NewInt(dx), big.NewInt(dy), 1), model)
	})
}

func TestTheDigestIsItsDefinition(t *testing.T) {
	toBig := func(r residue) *big.Int {
		n, _ := new(big.Int).SetString(fmt.Sprintf("%x%016x", r.hi, r.lo), 16)
		return n
	}
	p, a, b := toBig(prime), toBig(baseA), toBig(baseB)
	if !p.ProbablyPrime(10) || !new(big.Int).Rsh(p, 1).ProbablyPrime(10) {
		t.Fatal("the modulus is not a safe prime")
	}
	forEachPattern(t, func(t *testing.T, _ *rand.Rand, f *Forest, root Node, model cells) {
		if len(model) > 300 {
			left, top, _, _ := model.extent()
			root = f.Crop(root, Box{Right: big.NewInt(left + 70), Bottom: big.NewInt(top + 70)})
			model = model.mapped(func(p point) (point, bool) { return p, p.x <= left+70 && p.y <= top+70 })
		}
		sum := new(big.Int)
		for at, state := range model {
			term := new(big.Int).Exp(a, big.NewInt(at.x), p)
			term.Mul(term, new(big.Int).Exp(b, big.NewInt(at.y), p))
			sum.Add(sum, term.Mul(term, big.NewInt(int64(state))))
		}
		want := fmt.Sprintf("%032x", sum.Mod(sum, p))
		for _, way := range []string{"folded", "cached"} {
			if got := f.Digest(root, new(big.Int), new(big.Int)); got != want {
				t.Errorf("%s digest = %s, want %s", way, got, want)
			}
		}
	})
}

func TestEditsSweepToStayUnderTheCeiling(t *testing.T) {
	const limit = 200 << 10
	f := NewForest(shapes[0], limit)
	defer f.Close()
	root, model := f.Hold(f.Nothing()), cells{}
	for i := range int64(5000) {
		p := point{i % 70, i / 70}
		if err := f.Try(func() { root.Node = f.Set(root.Node, big.NewInt(p.x), big.NewInt(p.y), 1) }); err != nil {
			t.Fatal(err)
		}
		model[p] = 1
	}
	expect(t, "set", f, root.Node, model)
	if f.Sweeps == 0 || f.Budget().Peak() > limit {
		t.Errorf("%d sweeps and a peak of %d bytes, want some and at most %d", f.Sweeps, f.Budget().Peak(), limit)
	}
}

func TestSquaresSurviveASweepInTheLoop(t *testing.T) {
	forEachPattern(t, func(t *testing.T, _ *rand.Rand, f *Forest, node Node, model cells) {
		root, total := f.Hold(node), uint64(0)
		for square := range f.Nodes(root, 7, Box{}) {
			total += f.Count(square.Node)
			f.Trim(0)
		}
		if total != uint64(len(model)) {
			t.Errorf("counted %d cells, want %d", total, len(model))
		}
	})
}
