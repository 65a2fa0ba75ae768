package main

import (
	"fmt"
	"slices"

	"github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The layout of a gate, from internal/kernel/gates.go. Its places are counted in
// uint64s from the start of the board.
const (
	gateOp, gateHeld, gateOut, gateIn, gateStore, gateBytes = 0, 4, 8, 12, 24, 28

	tileBytes = 48 * 8
)

// gates is the loop that runs a circuit over a board, once for each width of
// vector. A gate leaves its whole tile of results in registers, where the next
// gate can find it, so there is code for each operation with each input held.
func gates(c *build.Context) {
	gateLoop("gatesAVX2", avx2(c))
	gateLoop("gatesAVX512", avx512(c))
}

// operations lists what a gate can do, in the order of their numbers, but for
// the last, total. Each puts its result in out, which may be one of its inputs.
var operations = []struct {
	name   string
	inputs int
	emit   func(v, out vectors, in []Op)
}{
	{"and", 2, func(v, out vectors, in []Op) { out.and(v.either(in[0], in[1])) }},
	{"andNot", 2, func(v, out vectors, in []Op) { out.andNot(in[0], v.register(in[1])) }},
	{"or", 2, func(v, out vectors, in []Op) { out.or(v.either(in[0], in[1])) }},
	{"xor", 2, func(v, out vectors, in []Op) { out.xor(v.either(in[0], in[1])) }},
	{"choose", 3, func(v, out vectors, in []Op) {
		if v.wide() {
			out.choose(in)
			return
		}
		no := v.register(in[2])
		out.xor(no, v.and(in[0], v.xor(in[1], no)))
	}},
	{"west", 1, func(v, out vectors, in []Op) { out.west(v.register(in[0])) }},
	{"east", 1, func(v, out vectors, in []Op) { out.east(v.register(in[0])) }},
}

// choose takes in[1] where in[0] is set and in[2] elsewhere, in one instruction
// of AVX-512. That overwrites an input, so it starts from one that is in the target.
func (v vectors) choose(in []Op) {
	first := slices.Index(in, Op(v.target))
	if first < 0 {
		first = 0
		v.load(in[0])
	}
	second, third := (first+1)%3, (first+2)%3
	var column [3]uint8
	column[first], column[second], column[third] = inA, inB, inC
	v.ternary(column[0]&column[1]|column[2]&^column[0], v.target, v.into(nil).load(in[second]), in[third])
}

func gateLoop(name string, v vectors) {
	function(v.Context, name, "func(board *uint64, gates *uint32, n int)", "is gatesGeneric, for n > 0 gates.")
	board := v.Load(v.Param("board"), v.GP64())
	gate := v.Load(v.Param("gates"), v.GP64())
	n := v.Load(v.Param("n"), v.GP64())
	held := make([]reg.VecVirtual, tileBytes/v.bytes)
	for i := range held {
		held[i] = v.fresh()
	}
	field := func(offset int) reg.GPVirtual {
		value := v.GP64()
		v.MOVL(Mem{Base: gate, Disp: offset}, value.As32())
		return value
	}
	place := func(offset int) Mem {
		address := field(offset)
		v.LEAQ(Mem{Base: board, Index: address, Scale: 8}, address)
		return Mem{Base: address}
	}

	v.Label("gate")
	search(v.Context, "op", field(gateOp), 0, len(operations)+1, func(op int) {
		if op == len(operations) {
			v.total(place(gateOut), place(gateIn), place(gateIn+4), place(gateIn+8))
			for _, h := range held { // tell avo that total may use these registers
				v.move(Mem{Base: board}, h)
			}
			v.JMP(LabelRef("next"))
			return
		}
		o := operations[op]
		search(v.Context, o.name, field(gateHeld), 0, o.inputs+1, func(which int) {
			var places []Mem
			for j := range o.inputs {
				places = append(places, place(gateIn+4*j))
			}
			for i, h := range held {
				in := make([]Op, len(places))
				for j := range in {
					if in[j] = places[j].Offset(i * v.bytes); j+1 == which {
						in[j] = h
					}
				}
				o.emit(v, v.into(h), in)
			}
			v.JMP(LabelRef("store"))
		})
	})

	v.Label("store")
	v.CMPQ(field(gateStore), U8(0))
	v.JEQ(LabelRef("next"))
	out := place(gateOut)
	for i, h := range held {
		v.move(h, out.Offset(i*v.bytes))
	}
	v.Label("next")
	v.ADDQ(U8(gateBytes), gate)
	v.DECQ(n)
	v.JNZ(LabelRef("gate"))
	v.VZEROUPPER()
	v.RET()
}

// search is a switch on a value from lo up to hi. Each case must end in a jump.
func search(c *build.Context, name string, value reg.Register, lo, hi int, emit func(int)) {
	mid := (lo + hi) / 2
	if mid == lo {
		emit(lo)
		return
	}
	label := fmt.Sprint(name, mid)
	c.CMPQ(value, U8(mid))
	c.JAE(LabelRef(label))
	search(c, name, value, lo, mid, emit)
	c.Label(label)
	search(c, name, value, mid, hi, emit)
}

// total adds up each 3×3 square, and writes a tile for each bit from the lowest.
func (v vectors) total(out, above, row, below Mem) {
	for at := 0; at < tileBytes; at += v.bytes {
		ones, twos := v.add3(v.load(above.Offset(at)), v.load(row.Offset(at)), v.load(below.Offset(at)))
		one, two := v.add3(v.west(ones), v.east(ones), ones)
		alsoTwo, four := v.add3(v.west(twos), v.east(twos), twos)
		alsoFour := v.and(two, alsoTwo)
		for i, bit := range []Op{one, v.xor(two, alsoTwo), v.xor(four, alsoFour), v.and(four, alsoFour)} {
			v.move(bit, out.Offset(at+i*tileBytes))
		}
	}
}
