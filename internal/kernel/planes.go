package kernel

// This file runs a circuit over sheets, a gate at a time.
//
// The unit of work is a tile, eight rows of a sheet: long enough to repay
// finding out what a gate does, and short enough that every wire stays in the
// first cache. All of it lies in one board of words:
//
//	never | always | planes, even generations | planes, odd generations | wires
//
// Each part is a sheet but the wires, which are a tile each. A gate names its
// places relative to the tile in hand, so the wires slide along as it moves down.

import (
	"slices"

	"github.com/hashlife/hashlife/canon"
	"github.com/hashlife/hashlife/hashlife/rule"
	"github.com/hashlife/hashlife/internal/cpu"
	"github.com/hashlife/hashlife/internal/transition"
)

const (
	tileRows  = 8
	tileWords = tileRows * lanes
)

// A gate is a node with its wires given places on the board. The assembly knows
// this layout.
type gate struct {
	op  operation
	out uint32
	in  [3]uint32
}

// planeAt returns the place of a plane for even (0) or odd (1) generations.
func planeAt(planes, parity, p int) int { return (2 + parity*planes + p) * sheetWords }

// layOut returns the gates that step from generations of one parity, and the
// size of board that they need. A wire's place is reused after its last reader.
func (c *circuit) layOut(outputs []wire, parity int) (gates []gate, words int) {
	planes, last := len(outputs), c.lastUses(outputs...)
	wires := planeAt(planes, 2, 0)
	places, free, end := make([]int, len(c.nodes)), []int{}, wires
	for i, n := range c.nodes {
		if last[i] == 0 {
			continue
		}
		switch p := slices.Index(outputs, wire(i)); {
		case n.op == opConstant:
			places[i] = int(n.n) * sheetWords
		case n.op == opInput:
			places[i] = planeAt(planes, parity, int(n.n)) + int(n.dy)*lanes
		case n.op == opBit:
			places[i] = places[n.in[0]] + int(n.n)*tileWords
		case n.op == opTotal:
			places[i], end = end, end+4*tileWords
		case p >= 0:
			places[i] = planeAt(planes, 1-parity, p)
		case len(free) > 0:
			places[i], free = free[len(free)-1], free[:len(free)-1]
		default:
			places[i], end = end, end+tileWords
		}
		if n.op > opTotal {
			continue
		}
		g := gate{op: n.op, out: uint32(places[i])}
		for j, w := range n.in {
			g.in[j] = uint32(places[w])
			if last[w] == i && places[w] >= wires && !slices.Contains(free, places[w]) {
				free = append(free, places[w])
			}
		}
		gates = append(gates, g)
	}
	for p, w := range outputs { // copy any output that no gate has put in its plane
		if from, to := uint32(places[w]), uint32(planeAt(planes, 1-parity, p)); from != to {
			gates = append(gates, gate{opOr, to, [3]uint32{from, from}})
		}
	}
	return gates, end + sheetWords
}

// planeStepper steps any rule whose leaves are bit planes.
type planeStepper struct {
	level  cpu.Level
	planes int
	gates  [2][]gate // from even and from odd generations
	board  []uint64
}

func newPlaneStepper(r *rule.Rule, level cpu.Level) stepper {
	s := planeStepper{level: level, planes: ShapeOf(r).Planes}
	var words [2]int
	c, outputs := compile(r, &transition.Of(r).Even)
	s.gates[0], words[0] = c.layOut(outputs, 0)
	if r.Alternates() {
		c, outputs = compile(r, &transition.Of(r).Odd)
	}
	s.gates[1], words[1] = c.layOut(outputs, 1)
	s.board = make([]uint64, max(words[0], words[1]))
	for i := range sheetWords {
		s.board[int(always)*sheetWords+i] = ^uint64(0)
	}
	return &s
}

func (s *planeStepper) clone() stepper {
	return &planeStepper{s.level, s.planes, s.gates, slices.Clone(s.board)}
}

func (s *planeStepper) plane(parity, p int) *sheet {
	return (*sheet)(s.board[planeAt(s.planes, parity, p):])
}

func (s *planeStepper) step(dst, leaves []byte, blocks []canon.Quad, generations int, odd bool) {
	stride := s.planes * planeBytes
	for len(blocks) > 0 {
		some := firstSheet(blocks)
		blocks = blocks[len(some):]
		parity := bit(odd)
		for p := range s.planes {
			s.plane(parity, p).gather(s.level, leaves[p*planeBytes:], stride, some)
			prefetchFirst(leaves[p*planeBytes:], stride, blocks, lanes)
		}
		for margin := generations - 1; margin >= 0; margin-- {
			// An even margin keeps the widest vectors aligned.
			first, end := sheetRows(len(some), margin+margin%2)
			for y := first; y < end; y += tileRows {
				runGates(s.level, s.board[min(y, end-tileRows)*lanes:], s.gates[parity])
			}
			parity = 1 - parity
		}
		for p := range s.planes {
			s.plane(parity, p).scatter(s.level, dst[p*planeBytes:], stride, len(some))
		}
		dst = dst[len(some)*stride:]
	}
}

// gatesGeneric runs gates on the tile at the start of board. The loops are
// unrolled because the compiler does not do it (BenchmarkStep).
func gatesGeneric(board []uint64, gates []gate) {
	tile := func(place uint32) *[tileWords]uint64 { return (*[tileWords]uint64)(board[place:][:tileWords]) }
	for _, g := range gates {
		out, a, b, c := tile(g.out), tile(g.in[0]), tile(g.in[1]), tile(g.in[2])
		switch g.op {
		case opAnd:
			for i := 0; i < tileWords-3; i += 4 {
				out[i] = a[i] & b[i]
				out[i+1] = a[i+1] & b[i+1]
				out[i+2] = a[i+2] & b[i+2]
				out[i+3] = a[i+3] & b[i+3]
			}
		case opAndNot:
			for i := 0; i < tileWords-3; i += 4 {
				out[i] = a[i] &^ b[i]
				out[i+1] = a[i+1] &^ b[i+1]
				out[i+2] = a[i+2] &^ b[i+2]
				out[i+3] = a[i+3] &^ b[i+3]
			}
		case opOr:
			for i := 0; i < tileWords-3; i += 4 {
				out[i] = a[i] | b[i]
				out[i+1] = a[i+1] | b[i+1]
				out[i+2] = a[i+2] | b[i+2]
				out[i+3] = a[i+3] | b[i+3]
			}
		case opXor:
			for i := 0; i < tileWords-3; i += 4 {
				out[i] = a[i] ^ b[i]
				out[i+1] = a[i+1] ^ b[i+1]
				out[i+2] = a[i+2] ^ b[i+2]
				out[i+3] = a[i+3] ^ b[i+3]
			}
		case opChoose:
			for i := 0; i < tileWords-3; i += 4 {
				out[i] = c[i] ^ a[i]&(b[i]^c[i])
				out[i+1] = c[i+1] ^ a[i+1]&(b[i+1]^c[i+1])
				out[i+2] = c[i+2] ^ a[i+2]&(b[i+2]^c[i+2])
				out[i+3] = c[i+3] ^ a[i+3]&(b[i+3]^c[i+3])
			}
		case opWest:
			for i := 0; i < tileWords-3; i += 4 {
				out[i] = a[i] << 1
				out[i+1] = a[i+1] << 1
				out[i+2] = a[i+2] << 1
				out[i+3] = a[i+3] << 1
			}
		case opEast:
			for i := 0; i < tileWords-3; i += 4 {
				out[i] = a[i] >> 1
				out[i+1] = a[i+1] >> 1
				out[i+2] = a[i+2] >> 1
				out[i+3] = a[i+3] >> 1
			}
		case opTotal:
			total((*[4 * tileWords]uint64)(board[g.out:]), a, b, c)
		}
	}
}

func total(out *[4 * tileWords]uint64, above, row, below *[tileWords]uint64) {
	for i := range tileWords {
		ones, twos := add3(above[i], row[i], below[i])
		one, two := add3(ones<<1, ones, ones>>1)
		alsoTwo, four := add3(twos<<1, twos, twos>>1)
		alsoFour := two & alsoTwo
		out[i], out[i+tileWords], out[i+2*tileWords], out[i+3*tileWords] = one, two^alsoTwo, four^alsoFour, four&alsoFour
	}
}

func add3(a, b, c uint64) (sum, carry uint64) { return a ^ b ^ c, a&b | (a^b)&c }
