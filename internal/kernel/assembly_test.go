package kernel

// These tests run the assembly in the interpreter, on any CPU. The AVX2 code
// also runs natively in the other tests, which keeps the interpreter honest.

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hashlife/hashlife/canon"
	"github.com/hashlife/hashlife/hashlife/rule"
	"github.com/hashlife/hashlife/internal/cpu"
)

// interpretedLife makes the calls that life512 would.
type interpretedLife struct{ *machine }

func (l interpretedLife) clone() stepper { return l }

func (l interpretedLife) step(dst, leaves []byte, blocks []canon.Quad, generations int, _ bool) {
	const rowBytes = 8 * wideLanes
	for rows := bytesOf(new(wideSheet)[:]); len(blocks) >= wideLanes; blocks, dst = blocks[wideLanes:], dst[wideLanes*planeBytes:] {
		l.call("gatherWide", l.lend(rows), l.lend(leaves), l.lend(bytesOf(blocks[:wideLanes])))
		l.call("lifeWide", l.lend(rows[(16-generations)*rowBytes:(48+generations)*rowBytes]), 32+2*generations, generations)
		l.call("scatterWide", l.lend(dst[:wideLanes*planeBytes]), l.lend(rows))
	}
	for i := range blocks {
		l.call("lifeAVX512", l.lend(dst[i*planeBytes:][:planeBytes]), l.lend(leaves), l.lend(bytesOf(blocks[i:i+1])), generations)
	}
}

func TestInterpretedWideAssemblyAgreesWithACellStepper(t *testing.T) {
	life := rule.Life()
	kernels := []*Kernel{{ShapeOf(life), cpu.AVX512, interpretedLife{newMachine(t)}}}
	agreeUpTo(t, life, kernels, allNeighbourhoods(), false, 1)
	rng := rand.New(rand.NewPCG(6, 6))
	grids := randomGrids(rng, life, 11)
	for _, i := range []int{0, 7, 8, 10} { // on the sheet, and left over
		grids[i].scribble(rng, 2, 64)
	}
	agree(t, life, kernels, grids, false)
}

func randomWords(rng *rand.Rand, words []uint64) {
	for i := range words {
		words[i] = rng.Uint64()
	}
}

func TestInterpretedGateAssemblyAgreesWithGo(t *testing.T) {
	m, rng := newMachine(t), rand.New(rand.NewPCG(7, 7))
	arity := [...]int{opAnd: 2, opAndNot: 2, opOr: 2, opXor: 2, opChoose: 3, opWest: 1, opEast: 1, opTotal: 3}
	for range 300 {
		// A random circuit whose gates read recent wires, sometimes one twice.
		c := newCircuit()
		wires := slices.Concat(c.state(2, -1), c.state(2, 0), c.state(2, 1))
		for range 8 {
			op := operation(rng.IntN(len(arity)))
			var in [3]wire
			for i := range arity[op] {
				in[i] = wires[len(wires)-1-rng.IntN(5)]
			}
			if op == opTotal {
				total := c.total(in)
				wires = append(wires, total[:]...)
			} else {
				wires = append(wires, c.gate(op, in[:]...))
			}
		}
		gates, words := c.layOut(wires[len(wires)-2:])
		board := make([]uint64, words)
		randomWords(rng, board)
		want := slices.Clone(board)
		gatesGeneric(want, gates)
		for _, function := range []string{"gatesAVX2", "gatesAVX512"} {
			got := slices.Clone(board)
			m.call(function, m.lend(bytesOf(got)), m.lend(bytesOf(gates)), len(gates))
			if ports := portAt(2); !slices.Equal(got[:ports], want[:ports]) {
				t.Fatalf("%s(%v) differs from gatesGeneric", function, gates)
			}
		}
	}
}

func TestInterpretedBandAssemblyAgreesWithGo(t *testing.T) {
	const leafCount, stride = 40, 3 * planeBytes
	type state struct {
		now, next sheet
		port      port
		changed   changes
		leaves    [leafCount * stride / 8]uint64
	}
	m, rng := newMachine(t), rand.New(rand.NewPCG(8, 8))
	rows := func(s *sheet) int { return m.lend(bytesOf(s[:])) + 8*spareRows }
	for n := 1; n <= tileWords/bandRows; n++ {
		var want state
		for _, words := range [][]uint64{want.now[:], want.next[:], want.port[:], want.leaves[:]} {
			randomWords(rng, words)
		}
		clear(want.leaves[:len(want.leaves)/2+n]) // so that some rows are empty
		bands, norths, places, halves := make([]uint8, n, n+1), make([]uint8, n), make([]uint16, n), make([]half, n)
		for i, b := range rng.Perm(stripBands)[:n] {
			bands[i], norths[i], places[i] = uint8(b), uint8(rng.IntN(stripHalves-1)), uint16(rng.IntN(leafCount))
			halves[i] = half(rng.IntN(leafCount)) | half(rng.IntN(leafCount))<<32
		}
		got, columns, plane := want, uint64(1)<<rng.IntN(64), n%3*planeBytes
		check := func(function string, arguments ...int) {
			if m.call(function, arguments...); got != want {
				t.Fatalf("%s differs from Go for %d", function, n)
			}
		}
		list, changed := func() int { return m.lend(bands[:n+1]) }, func() int { return m.lend(got.changed[:]) }

		lifeGeneric(&want.next, &want.now, bands)
		check("lifeAVX2", rows(&got.next), rows(&got.now), list(), n)
		watchLifeGeneric(&want.now, &want.next, bands, &want.changed, columns)
		check("watchLifeAVX2", rows(&got.now), rows(&got.next), list(), n, changed(), int(columns))
		want.now.sendGeneric(&want.port, bands)
		check("sendAVX2", rows(&got.now), m.lend(bytesOf(got.port[:])), list(), n)
		want.now.receiveGeneric(&want.port, bands, &want.changed, columns)
		check("receiveAVX2", rows(&got.now), m.lend(bytesOf(got.port[:])), list(), n, changed(), int(columns))
		loadGeneric(&want.now, &want.next, &want.changed, bytesOf(want.leaves[:])[plane:], stride, halves)
		check("loadAVX2", rows(&got.now), rows(&got.next), changed(), m.lend(bytesOf(got.leaves[:]))+plane, stride, m.lend(bytesOf(halves)), n)
		want.now.storeGeneric(bytesOf(want.leaves[:])[plane:], stride, places, norths)
		check("storeAVX2", rows(&got.now), m.lend(bytesOf(got.leaves[:]))+plane, stride, m.lend(bytesOf(places)), m.lend(norths), n)
	}
}
