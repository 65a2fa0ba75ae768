package transition

// A Diagram is a many-state rule as a decision diagram: a tree that asks for one
// cell of the neighbourhood at each level, and whose equal branches are shared.
//
// A node is a run of States entries in Nodes, one for each answer, and is named
// by the index of its first entry. The entries of the last level are new states
// and all others are nodes. No level is ever skipped, so a lookup is one load
// for each place in Order, and no branch:
//
//	at := d.Root
//	for _, place := range d.Order {
//		at = d.Nodes[at+uint32(cells[place])]
//	}
//
// If every cell is below States, every index is within Nodes.
type Diagram struct {
	States int
	Order  []int // 5 places (C, N, E, S and W) or all 9; the order varies by rule
	Root   uint32
	Nodes  []uint32
}

// Next returns the next state of the centre of cells.
func (d *Diagram) Next(cells [9]uint8) uint8 {
	at := d.Root
	for _, place := range d.Order {
		at = d.Nodes[at+uint32(cells[place])]
	}
	return uint8(at)
}
