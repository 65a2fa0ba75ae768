package bench

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"io"
	"math/big"
	"testing"

	"github.com/hashlife/hashlife/hashlife"
	"github.com/hashlife/hashlife/hashlife/analyze"
	"github.com/hashlife/hashlife/hashlife/render"
	"github.com/hashlife/hashlife/hashlife/rule"
)

// A trial is one timed use of a feature, on a new soup.
type trial struct {
	*testing.B
	ctx  context.Context
	u    *hashlife.Universe
	side int64
}

func (t trial) check(err error) {
	if err != nil {
		t.Helper()
		t.Fatal(err)
	}
}

// untimed runs a trial's preparation.
func (t trial) untimed(prepare func()) {
	t.StopTimer()
	defer t.StartTimer()
	prepare()
}

// open opens a pattern, which the caller must close.
func (t trial) open(pattern string) (u *hashlife.Universe) {
	t.untimed(func() {
		var err error
		u, err = hashlife.Open(t.ctx, pattern)
		t.check(err)
	})
	return u
}

func (t trial) advance(n int64) { t.check(t.u.Advance(t.ctx, big.NewInt(n))) }

func (t trial) load(format hashlife.Format) {
	var file bytes.Buffer
	t.untimed(func() { t.check(t.u.Save(&file, format)) })
	u, err := hashlife.Load(t.ctx, &file, "soup")
	t.check(err)
	u.Close()
}

// eachPlace calls visit for a hundredth of the soup's cells.
func (t trial) eachPlace(visit func(x, y *big.Int)) {
	for i := int64(0); i < t.side*t.side; i += 100 {
		visit(big.NewInt(i%t.side), big.NewInt(i/t.side))
	}
}

var features = []struct {
	name string
	run  func(trial)
}{
	{"load-rle", func(t trial) { t.load(hashlife.RLE) }},
	{"load-mc", func(t trial) { t.load(hashlife.Macrocell) }},
	{"load-cells", func(t trial) { t.load(hashlife.Plaintext) }},
	{"load-life105", func(t trial) { t.load(hashlife.Life105) }},
	{"load-life106", func(t trial) { t.load(hashlife.Life106) }},
	{"save-rle", func(t trial) { t.check(t.u.Save(io.Discard, hashlife.RLE)) }},
	{"save-mc", func(t trial) { t.check(t.u.Save(io.Discard, hashlife.Macrocell)) }},
	{"save-cells", func(t trial) { t.check(t.u.Save(io.Discard, hashlife.Plaintext)) }},
	{"save-life105", func(t trial) { t.check(t.u.Save(io.Discard, hashlife.Life105)) }},
	{"save-life106", func(t trial) { t.check(t.u.Save(io.Discard, hashlife.Life106)) }},
	{"series", func(t trial) {
		for range 1000 {
			t.advance(1)
			t.u.Population()
			t.u.Bounds()
		}
	}},
	{"series-digests", func(t trial) {
		for range 20 {
			t.advance(1)
			t.u.Digest()
		}
	}},
	{"doubling", func(t trial) {
		for n := big.NewInt(1); n.BitLen() <= int(t.side); n.Lsh(n, 1) {
			t.check(t.u.Advance(t.ctx, n))
			t.u.Population()
			t.u.Bounds()
		}
	}},
	{"digest", func(t trial) { t.u.Digest() }},
	{"cells", func(t trial) {
		for range t.u.Cells() {
		}
	}},
	{"cell", func(t trial) { t.eachPlace(func(x, y *big.Int) { t.u.Cell(x, y) }) }},
	{"set-cell", func(t trial) { t.eachPlace(func(x, y *big.Int) { t.check(t.u.SetCell(x, y, 1)) }) }},
	{"set-cells", func(t trial) {
		copied := t.open("block")
		defer copied.Close()
		t.check(copied.SetCells(t.ctx, t.u.Cells()))
	}},
	{"clone", func(t trial) {
		clone, err := t.u.Clone(t.ctx)
		t.check(err)
		clone.Close()
	}},
	{"edit", func(t trial) {
		t.check(t.u.Turn(t.ctx, hashlife.Rotate90))
		t.check(t.u.Move(t.ctx, hashlife.Pt(3, 1)))
	}},
	{"diff", func(t trial) {
		other := t.open(fmt.Sprintf("soup:%dx%d:2", t.side, t.side))
		defer other.Close()
		_, err := hashlife.Diff(t.ctx, t.u, other)
		t.check(err)
	}},
	{"find", func(t trial) {
		t.untimed(func() { t.advance(1024) })
		glider := t.open("glider")
		defer glider.Close()
		_, err := t.u.Count(t.ctx, hashlife.Search{Needle: glider, Phases: 4, AnyOrientation: true})
		t.check(err)
	}},
	{"identify", func(t trial) {
		_, err := analyze.Identify(t.ctx, t.u, big.NewInt(100))
		t.check(err)
	}},
	{"lifespan", func(t trial) {
		_, err := analyze.Lifespan(t.ctx, t.u, nil)
		t.check(err)
	}},
	{"objects", func(t trial) {
		_, _, err := analyze.Objects(t.ctx, t.u, nil)
		t.check(err)
	}},
	{"census", func(t trial) {
		var census analyze.Census
		for i := range t.side * t.side / 256 {
			t.check(census.AddSoup(t.ctx, fmt.Sprint("soup:16x16:", i), rule.Life()))
		}
	}},
	{"image", func(t trial) {
		_, err := render.Image(t.ctx, t.u, render.Fit(render.Surround(t.u), image.Pt(800, 600)))
		t.check(err)
	}},
	{"svg", func(t trial) {
		t.check(render.SVG(t.ctx, io.Discard, t.u, render.Fit(render.Surround(t.u), image.Pt(800, 600))))
	}},
	{"gif", func(t trial) { t.check(render.GIF(t.ctx, io.Discard, t.u, render.Animation{Frames: 20})) }},
}

// BenchmarkFeature times each feature of the library on a tiny soup, a large one, and one
// with ten times its cells.
func BenchmarkFeature(b *testing.B) {
	sides := []int64{16, 1000, 3162}
	if testing.Short() {
		sides = sides[:1]
	}
	for _, feature := range features {
		for _, side := range sides {
			b.Run(fmt.Sprintf("%s/side=%d", feature.name, side), func(b *testing.B) {
				for b.Loop() {
					t := trial{B: b, ctx: b.Context(), side: side}
					t.u = t.open(fmt.Sprintf("soup:%dx%d:1", side, side))
					feature.run(t)
					t.untimed(t.u.Close)
				}
			})
		}
	}
}
