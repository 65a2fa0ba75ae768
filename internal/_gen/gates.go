package main

import (
	"github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A gate is five uint32s: its operation, then the places of its output and
// three inputs, counted in uint64s. See internal/kernel/planes.go.
const (
	gateBytes = 5 * 4
	tileBytes = 8 * sheetRow
)

// gates is the loop that runs a circuit over one tile, once for each width of
// vector. Every gate reads its inputs from memory and writes its output there.
func gates(c *build.Context) {
	gateLoop("gatesAVX2", avx2(c))
	gateLoop("gatesAVX512", avx512(c))
}

func gateLoop(name string, v vectors) {
	function(v.Context, name, "func(tile *uint64, gates *uint32, n int)", "is runGates, for n > 0 gates.")
	tile := v.Load(v.Param("tile"), v.GP64())
	gate := v.Load(v.Param("gates"), v.GP64())
	n := v.Load(v.Param("n"), v.GP64())

	// The operations, in the order of their numbers. Each returns its outputs.
	type outputs = []reg.VecVirtual
	operations := []struct {
		name string
		emit func(a, b, c Mem) outputs
	}{
		{"and", func(a, b, _ Mem) outputs { return outputs{v.and(a, v.load(b))} }},
		{"andNot", func(a, b, _ Mem) outputs { return outputs{v.andNot(a, v.load(b))} }},
		{"or", func(a, b, _ Mem) outputs { return outputs{v.or(a, v.load(b))} }},
		{"xor", func(a, b, _ Mem) outputs { return outputs{v.xor(a, v.load(b))} }},
		{"choose", func(a, b, c Mem) outputs { return outputs{v.choose(a, b, v.load(c))} }},
		{"west", func(a, _, _ Mem) outputs { return outputs{v.west(v.load(a))} }},
		{"east", func(a, _, _ Mem) outputs { return outputs{v.east(v.load(a))} }},
		{"total", func(a, b, c Mem) outputs { return v.total(v.load(a), v.load(b), v.load(c)) }},
	}

	v.Label("gate")
	var places [4]Mem
	for i := range places {
		place := v.GP64()
		v.MOVL(Mem{Base: gate, Disp: 4 + 4*i}, place.As32())
		v.LEAQ(Mem{Base: tile, Index: place, Scale: 8}, place)
		places[i] = Mem{Base: place}
	}
	op := v.GP64()
	v.MOVL(Mem{Base: gate}, op.As32())
	v.ADDQ(U8(gateBytes), gate)

	// A binary search finds the code for one of the operations from lo up to hi.
	var dispatch func(lo, hi int)
	dispatch = func(lo, hi int) {
		if mid := (lo + hi) / 2; mid > lo {
			v.CMPQ(op, U8(mid))
			v.JAE(LabelRef(operations[mid].name))
			dispatch(lo, mid)
			v.Label(operations[mid].name)
			dispatch(mid, hi)
			return
		}
		for at := 0; at < tileBytes; at += v.bytes {
			for i, out := range operations[lo].emit(places[1].Offset(at), places[2].Offset(at), places[3].Offset(at)) {
				v.move(out, places[0].Offset(at+i*tileBytes))
			}
		}
		v.DECQ(n)
		v.JNZ(LabelRef("gate"))
		v.VZEROUPPER()
		v.RET()
	}
	dispatch(0, len(operations))
}

// total adds up each 3×3 square of three rows, and returns four bits from the lowest.
func (v vectors) total(above, row, below reg.VecVirtual) []reg.VecVirtual {
	ones, twos := v.add3(above, row, below)
	one, two := v.add3(v.west(ones), v.east(ones), ones)
	alsoTwo, four := v.add3(v.west(twos), v.east(twos), twos)
	alsoFour := v.and(two, alsoTwo)
	return []reg.VecVirtual{one, v.xor(two, alsoTwo), v.xor(four, alsoFour), v.and(four, alsoFour)}
}
