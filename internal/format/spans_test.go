package format

import (
	"math/rand/v2"
	"testing"

	"github.com/hashlife/hashlife/canon"
	"github.com/hashlife/hashlife/internal/kernel"
	"github.com/hashlife/hashlife/internal/tree"
)

func TestSpansMakeTheSameTreeAsRunsDrawnOneByOne(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, shape := range []kernel.Shape{{Level: 5, Planes: 2}, {Level: 3}, {Level: 2}} {
		f := tree.NewForest(shape, 0)
		defer f.Close()
		for range 100 {
			builder := f.NewBuilder()
			var spans []span
			width, height := int64(1)<<random.IntN(40), int64(1)<<random.IntN(12)
			for range random.IntN(20) {
				run := tree.Run{X: random.Int64N(2*width) - width, Y: random.Int64N(2*height) - height, Length: 1 + random.Int64N(width), State: uint8(1 + random.IntN(3))}
				spans = append(spans, span{run.Y - 1, run.X, run.X + run.Length, canon.ID(run.State)})
				if err := builder.Add(run); err != nil {
					t.Fatal(err)
				}
			}
			want, err := builder.Finish()
			if err != nil {
				t.Fatal(err)
			}
			if f.Shrink(drawSpans(f, spans)) != f.Shrink(want.Node) {
				t.Fatalf("with leaves %v, the spans %v make another tree", shape, spans)
			}
		}
	}
}

func TestSpellRowAgreesWithALoop(t *testing.T) {
	for row := range 256 {
		for x := range 8 {
			if got, want := byte(spellRow(uint8(row))>>(8*x)), ".*"[row>>x&1]; got != want {
				t.Errorf("column %d of row %08b is %c, want %c", x, row, got, want)
			}
		}
	}
}
