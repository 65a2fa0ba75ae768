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
		for rows := bytesOf(new(wideSheet)[:]); len(blocks) >= wideLanes; blocks, dst = blocks[wideLanes:], dst[wideLanes*planeBytes:] {
			first, end := sheetRows(lanes, generations)
			l.call("gatherWide", l.lend(rows), l.lend(leaves), l.lend(bytesOf(blocks[:wideLanes])))
			l.call("lifeWide", l.lend(rows[first*8*wideLanes:end*8*wideLanes]), end-first, generations)
			l.call("scatterWide", l.lend(dst[:wideLanes*planeBytes]), l.lend(rows))
		}
		for i := range blocks {
			l.call("lifeAVX512", l.lend(dst[i*planeBytes:][:planeBytes]), l.lend(leaves), l.lend(bytesOf(blocks[i:i+1])), generations)
		}
		return
	}
	rows, p := bytesOf(new(sheet)[:]), new(plan)
	p.make(blocks)
	at := 0
	for _, size := range p.sizes {
		n, across := int(size), min(int(size), lanes)
		first, end := sheetRows(n, generations)
		for i, gather := 0, fmt.Sprint("gather", across); i < n; i, gather = i+across, "gatherSouth" {
			l.call(gather, l.lend(rows[32*8*i:]), l.lend(leaves), l.lend(bytesOf(p.blocks[at+i:][:across])))
		}
		l.call("lifeAVX2", l.lend(rows[first*8*lanes:end*8*lanes]), end-first, generations)
		for i := 0; i < n; i += across {
			l.call(fmt.Sprint("scatter", across), l.lend(dst), l.lend(rows[32*8*i:]), l.lend(bytesOf(p.order[at+i:][:across])))
		}
		at += n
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
	grids := randomGrids(rng, life, 11)
	for _, i := range []int{0, 7, 8, 10} { // one on each kind of sheet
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
	type state struct {
		group   group
		port    port
		changed [groupBlocks]uint64
	}
	m, rng := newMachine(t), rand.New(rand.NewPCG(8, 8))
	for n := 1; n <= tileWords/bandRows; n++ {
		var want state
		randomWords(rng, want.group[:])
		randomWords(rng, want.port[:])
		bands := make([]uint32, n)
		for i := range bands {
			bands[i] = 64*rng.Uint32N(groupBlocks) + 1 + rng.Uint32N(63-bandRows)
		}
		got, columns := want, uint64(1)<<rng.IntN(64)
		want.group.sendGeneric(&want.port, bands)
		want.group.receiveGeneric(&want.port, bands, columns, &want.changed)
		group, port := bytesOf(got.group[:]), bytesOf(got.port[:])
		m.call("sendAVX2", m.lend(group), m.lend(port), m.lend(bytesOf(bands)), n)
		m.call("receiveAVX2", m.lend(group), m.lend(port), m.lend(bytesOf(bands)), n, int(columns), m.lend(bytesOf(got.changed[:])))
		if got != want {
			t.Errorf("sendAVX2 and receiveAVX2 differ from Go on bands %v and columns %#x", bands, columns)
		}
	}
}
