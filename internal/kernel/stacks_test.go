package kernel

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hashlife/hashlife/canon"
	"github.com/hashlife/hashlife/hashlife/rule"
	"github.com/hashlife/hashlife/internal/cpu"
)

func TestStackedBlocksAgreeWithPlainGo(t *testing.T) {
	rng, life := rand.New(rand.NewPCG(2, 2)), rule.Life()
	leaves := make([]byte, 24*planeBytes)
	for i := planeBytes; i < len(leaves); i++ {
		leaves[i] = byte(rng.Uint32() & rng.Uint32())
	}
	fast := kernels(life) // used again and again, so their plans are stale
	for range 300 {
		// Blocks of so few leaves make stacks, forks and rings, and repeat.
		blocks, kinds := make([]canon.Quad, rng.IntN(2<<rng.IntN(9))), 2+rng.Uint32N(23)
		for i := range blocks {
			for j := range 4 {
				blocks[i][j] = canon.ID(rng.Uint32N(kinds))
			}
		}
		generations, want := 1+rng.IntN(16), make([]byte, len(blocks)*planeBytes)
		newAt(life, cpu.Generic).Step(want, leaves, blocks, generations, false)
		for _, k := range fast {
			got := make([]byte, len(want))
			if k.Step(got, leaves, blocks, generations, false); !bytes.Equal(got, want) {
				t.Fatalf("%s differs after %d generations of %v", k.Name(), generations, blocks)
			}
		}
	}
}

func TestAPlanStacksNeighboursGivenInAnyOrder(t *testing.T) {
	for _, c := range []struct {
		width, height canon.ID
		sizes         []uint8
	}{
		{4, 4, []uint8{16}},
		{4, 5, []uint8{16, 4}},
		{2, 4, []uint8{8}},
		{5, 3, []uint8{12, 2, 1}},
		{7, 1, []uint8{4, 2, 1}},
	} {
		var blocks []canon.Quad
		for y := range c.height {
			for x := range c.width {
				nw, sw := 1+y*(c.width+1)+x, 1+(y+1)*(c.width+1)+x
				blocks = append(blocks, canon.Quad{nw, nw + 1, sw, sw + 1})
			}
		}
		rand.New(rand.NewPCG(3, 3)).Shuffle(len(blocks), func(i, j int) { blocks[i], blocks[j] = blocks[j], blocks[i] })
		var p plan
		if p.make(blocks); !slices.Equal(p.sizes, c.sizes) {
			t.Errorf("%d by %d blocks go on sheets of %v, want %v", c.width, c.height, p.sizes, c.sizes)
		}
	}
}
