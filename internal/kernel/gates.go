package kernel

// This file runs a circuit in plain Go, a gate at a time.
//
// The unit of work is a tile of 48 rows, which need not be next to each other:
// long enough to repay finding out what a gate does, and short enough that every
// wire stays in the first cache. The tiles lie in one board:
//
//	never | always | above, row, below and result for each plane | other wires

import "slices"

const tileWords = 48

type tile = [tileWords]uint64

// A gate is a node with its wires given places on the board.
type gate struct {
	op  operation
	out uint32
	in  [3]uint32
}

// A port is where the rows of one plane enter and leave a circuit.
type port = [4 * tileWords]uint64

// portAt returns the place of a plane's port on the board.
func portAt(plane int) int { return (2 + 4*plane) * tileWords }

// layOut returns the gates that compute an output for each plane, and the size
// of board that they need. A wire's place is reused after its last reader.
func (c *circuit) layOut(outputs []wire) (gates []gate, words int) {
	c, outputs = c.sorted(outputs)
	result := func(plane int) int { return portAt(plane) + 3*tileWords }
	last, wires := c.lastUses(outputs...), portAt(len(outputs))
	places, free, end := make([]int, len(c.nodes)), []int{}, wires
	for i, n := range c.nodes {
		switch p := slices.Index(outputs, wire(i)); {
		case n.op == opConstant:
			places[i] = int(n.n) * tileWords
		case n.op == opInput:
			places[i] = portAt(int(n.n)) + int(n.dy+1)*tileWords
		case n.op == opBit:
			places[i] = places[n.in[0]] + int(n.n)*tileWords
		case n.op == opTotal:
			places[i], end = end, end+4*tileWords
		case p >= 0:
			places[i] = result(p)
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
		if from, to := uint32(places[w]), uint32(result(p)); from != to {
			gates = append(gates, gate{op: opOr, out: to, in: [3]uint32{from, from}})
		}
	}
	return gates, end
}

// runGates runs gates on a board. The loops are unrolled here because the
// compiler does not do it (BenchmarkStep).
func runGates(board []uint64, gates []gate) {
	at := func(place uint32) *tile { return (*tile)(board[place:][:tileWords]) }
	for _, g := range gates {
		out, a, b, c := at(g.out), at(g.in[0]), at(g.in[1]), at(g.in[2])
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

func total(out *[4 * tileWords]uint64, above, row, below *tile) {
	for i := range tileWords {
		ones, twos := add3(above[i], row[i], below[i])
		one, two := add3(ones<<1, ones, ones>>1)
		alsoTwo, four := add3(twos<<1, twos, twos>>1)
		alsoFour := two & alsoTwo
		out[i], out[i+tileWords], out[i+2*tileWords], out[i+3*tileWords] = one, two^alsoTwo, four^alsoFour, four&alsoFour
	}
}

func add3(a, b, c uint64) (sum, carry uint64) { return a ^ b ^ c, a&b | (a^b)&c }
