package kernel

import (
	"math/rand/v2"
	"testing"

	"github.com/hashlife/hashlife/canon"
	"github.com/hashlife/hashlife/internal/cpu"
)

func TestABlockStartsAsInPlainGo(t *testing.T) {
	const leafCount, stride = 5, 3 * planeBytes
	rng, leaves := rand.New(rand.NewPCG(9, 9)), make([]byte, leafCount*stride)
	for i := range leaves {
		leaves[i] = byte(rng.Uint32())
	}
	for range 100 {
		var q canon.Quad
		for i := range q {
			q[i] = canon.ID(rng.IntN(leafCount))
		}
		var got, want [2]block
		plane, columns := leaves[rng.IntN(3)*planeBytes:], uint64(3)<<rng.IntN(64)
		rows := start(cpu.Best(), &got[0], &got[1], plane, stride, &q, columns)
		if rows != startGeneric(&want[0], &want[1], plane, stride, &q, columns) || got != want {
			t.Fatalf("block %v with columns %#x starts differently", q, columns)
		}
	}
}

func TestBandsCoverTheRowsThatAreDue(t *testing.T) {
	rng, s := rand.New(rand.NewPCG(10, 10)), new(planeStepper)
	for blocks := range groupBlocks + 1 {
		for i := range s.changed {
			s.changed[i] = [...]uint64{0, 1 << rng.IntN(64), rng.Uint64() & rng.Uint64() & rng.Uint64(), ^uint64(0)}[rng.IntN(4)]
		}
		var covered [groupBlocks]uint64
		wanted := centre(rng.IntN(16))
		for _, y := range s.cover(blocks, wanted) {
			if int(y/64) >= blocks || y%64 < 1 || y%64+bandRows > 63 {
				t.Fatalf("the band at row %d of %d blocks reads outside its block", y, blocks)
			}
			covered[y/64] |= (1<<bandRows - 1) << (y % 64)
		}
		for i, changed := range s.changed[:blocks] {
			if missed := (changed<<1 | changed | changed>>1) & wanted &^ covered[i]; missed != 0 {
				t.Errorf("rows %#x of block %d are not covered", missed, i)
			}
		}
	}
}
