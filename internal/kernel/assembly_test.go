package kernel

// These tests run the assembly in the interpreter, on any CPU. The AVX2 code
// also runs natively in the other tests, which keeps the interpreter honest.

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hashlife/hashlife/canon"
	"github.com/hashlife/hashlife/hashlife/rule"
	"github.com/hashlife/hashlife/internal/cpu"
)

// interpretedLife makes the calls that life512 or life256 would.
type interpretedLife struct {
	*machine
	level cpu.Level
}

func (l interpretedLife) clone() stepper { return l }

func (l interpretedLife) step(dst, leaves []byte, blocks []canon.Quad, generations int, _ bool) {
	if l.level == cpu.AVX512 {
		for i := range blocks {
			l.call("lifeAVX512", l.lend(dst[i*planeBytes:][:planeBytes]), l.lend(leaves), l.lend(bytesOf(blocks[i:i+1])), generations)
		}
		return
	}
	rows := bytesOf(new(sheet)[:])
	for len(blocks) > 0 {
		n := len(firstSheet(blocks))
		first, end := sheetRows(n, generations)
		l.call(fmt.Sprint("gather", n), l.lend(rows), l.lend(leaves), planeBytes, l.lend(bytesOf(blocks[:n])))
		l.call("lifeAVX2", l.lend(rows[first*8*lanes:end*8*lanes]), end-first, generations)
		l.call(fmt.Sprint("scatter", n), l.lend(dst[:n*planeBytes]), planeBytes, l.lend(rows))
		dst, blocks = dst[n*planeBytes:], blocks[n:]
	}
}

func TestInterpretedLifeAssemblyAgreesWithACellStepper(t *testing.T) {
	m, life := newMachine(t), rule.Life()
	var kernels []*Kernel
	for _, level := range []cpu.Level{cpu.AVX2, cpu.AVX512} {
		kernels = append(kernels, &Kernel{ShapeOf(life), level, interpretedLife{m, level}})
	}
	agreeUpTo(t, life, kernels, allNeighbourhoods(), false, 1)
	rng := rand.New(rand.NewPCG(6, 6))
	grids := randomGrids(rng, life, 7)
	for _, i := range []int{0, 4, 6} { // one on each kind of sheet
		grids[i].scribble(rng, 2, 64)
	}
	agree(t, life, kernels, grids, false)
}

func TestInterpretedGateAssemblyAgreesWithGo(t *testing.T) {
	const tiles = 16
	m, rng := newMachine(t), rand.New(rand.NewPCG(7, 7))
	for i := range 100 {
		board := make([]uint64, tiles*tileWords)
		for i := range board {
			board[i] = rng.Uint64()
		}
		// Outputs go in the second half of the board, and inputs anywhere above them.
		gates := make([]gate, 1+i%5)
		for j := range gates {
			gates[j] = gate{op: operation(rng.IntN(int(opTotal) + 1)), out: uint32(tiles/2+j) * tileWords}
			for k := range gates[j].in {
				gates[j].in[k] = rng.Uint32N(gates[j].out/lanes-tileRows+1) * lanes
			}
		}
		want := slices.Clone(board)
		gatesGeneric(want, gates)
		for _, function := range []string{"gatesAVX2", "gatesAVX512"} {
			got := slices.Clone(board)
			m.call(function, m.lend(bytesOf(got)), m.lend(bytesOf(gates)), len(gates))
			if !slices.Equal(got, want) {
				t.Fatalf("%s(%v) differs from gatesGeneric", function, gates)
			}
		}
	}
}
