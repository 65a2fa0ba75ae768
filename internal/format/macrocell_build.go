package format

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/hashlife/hashlife/canon"
	"github.com/hashlife/hashlife/internal/arena"
	"github.com/hashlife/hashlife/internal/kernel"
	"github.com/hashlife/hashlife/internal/tree"
)

// internBatch is how many nodes are interned at once.
const internBatch = 512

// build makes the last node the pattern. Nodes as large as our leaves are
// painted from the smaller ones; those above are interned a level at a time.
// A node that has been interned keeps its ID in its first part.
func (m *macrocell) build() error {
	shape := kernel.ShapeOf(m.Rule)
	if m.hasPictures {
		shape.Level = max(shape.Level, 3)
	}
	if err := m.useShape(shape); err != nil || m.count == 1 {
		return err
	}
	root := uint32(m.count - 1)
	top := m.nodes.labels.get(root).level()
	sizes := m.mark(top)
	if err := cmp.Or(m.nodes.err(), m.ctx.Err()); err != nil {
		return err
	}
	if top <= shape.Level {
		return m.buildSmall(root, top)
	}

	// Sort the nodes by level. Those of one level go before ends[level].
	ends, total := make([]int, top+1), 0
	for level := shape.Level; level <= top; level++ {
		ends[level], total = total, total+sizes[level]
	}
	var order arena.Array[uint32]
	defer order.Free(m.Forest.Budget())
	if err := order.Resize(m.Forest.Budget(), total); err != nil {
		return err
	}
	for n := range uint32(m.count) {
		if b := m.nodes.labels.get(n); b&reached != 0 && b.level() >= shape.Level {
			order.Items[ends[b.level()]] = n
			ends[b.level()]++
		}
	}
	if m.nodes.err() != nil {
		return m.nodes.err()
	}

	ids := make([]canon.ID, min(total, internBatch))
	quads, leaves := make([]canon.Quad, len(ids)), make([]byte, min(sizes[shape.Level], len(ids))*shape.Bytes())
	for level := shape.Level; level <= top; level++ {
		for batch := range slices.Chunk(order.Items[ends[level]-sizes[level]:ends[level]], internBatch) {
			var err error
			if level == shape.Level {
				err = m.internLeaves(batch, leaves[:len(batch)*shape.Bytes()], ids, shape.Planes > 0 && sizes[2] == 0)
			} else {
				err = m.internQuads(level, batch, quads[:len(batch)], ids)
			}
			if err := cmp.Or(err, m.nodes.err(), m.ctx.Err()); err != nil {
				return err
			}
			for i, n := range batch {
				m.nodes.parts.edit(n)[0] = uint32(ids[i])
			}
		}
	}
	m.Root.Node = tree.Node{Level: top, ID: canon.ID(m.nodes.parts.get(root)[0])}
	return m.edit(m.Forest.Shrink)
}

// mark flags the nodes that the last one reaches, and counts them by level.
func (m *macrocell) mark(top int) (sizes []int) {
	unused := 0
	sizes = make([]int, top+1)
	*m.nodes.labels.edit(uint32(m.count - 1)) |= reached
	for n := uint32(m.count - 1); n > 0 && (n%internBatch != 0 || m.ctx.Err() == nil); n-- {
		b := m.nodes.labels.get(n)
		if b&reached == 0 {
			unused++
			continue
		}
		if sizes[b.level()]++; b&drawn == 0 && b.level() > 1 {
			for _, quarter := range m.nodes.parts.get(n) {
				*m.nodes.labels.edit(quarter) |= reached
			}
		}
	}
	// Any line end leaves a valid file, so this is the only sign of a cut.
	if unused > 0 && !m.hasFrames && cmp.Or(m.nodes.err(), m.ctx.Err()) == nil {
		m.warn("%d of the %d nodes are not part of the last one, which is the pattern; the file may have been cut short", unused, m.count-1)
	}
	return sizes
}

func (m *macrocell) internLeaves(nodes []uint32, leaves []byte, ids []canon.ID, allPictures bool) error {
	size := m.Forest.Shape.Bytes()
	if clear(leaves); allPictures && !m.nodes.onDisk() {
		m.fetchQuarters(nodes)
		for i, n := range nodes {
			m.paintPictures(leaves[i*size:], n)
		}
	} else {
		for i, n := range nodes {
			m.paint(leaves[i*size:], n, 0, 0)
		}
	}
	return m.Forest.Store.AddLeaves(leaves, ids)
}

func (m *macrocell) internQuads(level int, nodes []uint32, quads []canon.Quad, ids []canon.ID) error {
	m.fetchQuarters(nodes)
	for i, n := range nodes {
		for j, quarter := range m.nodes.parts.get(n) {
			quads[i][j] = canon.ID(m.nodes.parts.get(quarter)[0])
		}
	}
	return m.Forest.Store.Add(level, quads, ids)
}

// paint draws node n on a leaf, with its top left cell at x, y.
func (m *macrocell) paint(leaf []byte, n uint32, x, y int) {
	b, parts := m.nodes.labels.get(n), m.nodes.parts.get(n)
	if b&drawn != 0 || m.nodes.err() != nil {
		paintPicture(m.Forest.Shape, leaf, uint64(parts[1])<<32|uint64(parts[0]), x, y)
		return
	}
	half := 1 << (b.level() - 1)
	for i, part := range parts {
		switch x, y := x+i&1*half, y+i>>1*half; {
		case part == 0:
		case half == 1:
			m.Forest.Shape.SetRun(leaf, x, y, 1, uint8(part))
		default:
			m.paint(leaf, part, x, y)
		}
	}
}

func paintPicture(shape kernel.Shape, leaf []byte, cells uint64, x, y int) {
	if shape.Planes > 0 { // a row of the picture is a byte of the first plane
		for row := range 8 {
			leaf[(y+row)*4+x/8] = byte(cells >> (8 * row))
		}
		return
	}
	for ; cells != 0; cells &= cells - 1 {
		i := bits.TrailingZeros64(cells)
		shape.SetRun(leaf, x+i%8, y+i/8, 1, 1)
	}
}

// buildSmall draws a root that is no larger than one of our leaves.
func (m *macrocell) buildSmall(root uint32, level int) error {
	shape := m.Forest.Shape
	leaf := make([]byte, shape.Bytes())
	m.paint(leaf, root, 0, 0)
	half := 1 << (level - 1)
	for y := range 2 * half {
		for x := range 2 * half {
			m.add(tree.Run{X: int64(x - half), Y: int64(y - half + 1), Length: 1, State: shape.Cell(leaf, x, y)})
		}
	}
	return m.finishCells()
}
