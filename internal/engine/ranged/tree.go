package ranged

// This file converts between tiles and a quadtree whose leaves are bit planes.

import (
	"encoding/binary"
	"image"

	"github.com/hashlife/hashlife/canon"
	"github.com/hashlife/hashlife/internal/quadtree"
)

const (
	leafLevel = 5
	leafSide  = 1 << leafLevel
	lowBits   = 0x01010101_01010101 // of eight bytes
)

// leafCells holds a leaf with a byte for each cell.
type leafCells [leafSide * leafSide]byte

func (c *leafCells) at(p image.Point) block[byte] { return block[byte]{c[:], leafSide}.at(p.X, p.Y) }

// unpack reads bit planes, in which each byte is eight cells.
func (c *leafCells) unpack(planes []byte) {
	for i := range len(c) / 8 {
		var cells uint64
		for plane := range len(planes) * 8 / len(c) {
			// Each byte keeps its own bit of a copy, and adding 0x7f carries that to the top.
			spread := uint64(planes[plane*len(c)/8+i]) * lowBits & 0x80402010_08040201
			cells |= (spread + 0x7f*lowBits) >> 7 & lowBits << plane
		}
		binary.LittleEndian.PutUint64(c[8*i:], cells)
	}
}

func (c *leafCells) pack(planes []byte) {
	for i := range planes {
		cells := binary.LittleEndian.Uint64(c[8*i%len(c):])
		planes[i] = byte(cells >> (8 * i / len(c)) & lowBits * 0x01020408_10204080 >> 56)
	}
}

func copyBlock(dst, src block[byte], size image.Point) {
	for y := range size.Y {
		copy(dst.row(y, size.X), src.row(y, size.X))
	}
}

func square(corner image.Point, side int) image.Rectangle {
	return image.Rectangle{corner, corner.Add(image.Pt(side, side))}
}

// rootBox returns the cells that a root covers.
func (g *Grid) rootBox(level int) image.Rectangle {
	half := 1 << (level - 1)
	return square(image.Pt(-half, 1-half).Sub(g.origin), 2*half)
}

func childBox(box image.Rectangle, i int) image.Rectangle {
	half := box.Dx() / 2
	return square(box.Min.Add(image.Pt(i%2, i/2).Mul(half)), half)
}

// Load replaces the grid's pattern with that of a root, which is at an odd or an even
// generation. It leaves out any cells beyond a bounded grid. If it fails, with [ErrUnfit]
// or arena.ErrFull, the grid is empty.
func (g *Grid) Load(f *quadtree.Forest, root quadtree.Node, odd bool) error {
	g.Reset()
	if odd {
		g.parity = 1
	}
	if root.Empty() {
		return nil
	}
	if root.Level > maxLevel {
		return ErrUnfit
	}
	if g.width == 0 {
		box, _ := f.Bounds(root)
		g.centreOn(image.Pt(int(box.Left.Int64()+box.Right.Int64())/2, int(box.Top.Int64()+box.Bottom.Int64())/2))
	}
	if err := g.load(f, root, g.rootBox(root.Level), new(leafCells)); err != nil {
		g.Reset()
		return err
	}
	for t := range g.tiles { // the other generation is empty
		tile := &g.tiles[t]
		tile.changed, tile.live[g.parity], g.stepped = tile.loaded, tile.loaded, append(g.stepped, int32(t))
	}
	return nil
}

// centreOn puts a point near the middle of a tile, so that a small pattern needs only that one.
// The origin stays even, as triangles need.
func (g *Grid) centreOn(p image.Point) {
	g.origin = image.Pt(p.X&(g.side-2)-g.side/2, p.Y&(g.side-2)-g.side/2)
}

func (g *Grid) load(f *quadtree.Forest, n quadtree.Node, box image.Rectangle, cells *leafCells) error {
	within := box
	if g.width > 0 {
		within = box.Intersect(image.Rect(0, 0, g.width, g.height))
	}
	if n.Empty() || within.Empty() {
		return nil
	}
	if n.Level > leafLevel {
		for i, child := range f.Children(n) {
			if err := g.load(f, child, childBox(box, i), cells); err != nil {
				return err
			}
		}
		return nil
	}
	cells.unpack(f.Data(n))
	for p := range g.pieces(within.Intersect(f.Shape.Bounds(f.Data(n)).Add(box.Min))) {
		t, err := g.tileAt(p.Min)
		if err != nil {
			return err
		}
		copyBlock(g.generation(t, g.parity, p.Min), cells.at(p.Min.Sub(box.Min)), p.Size())
		g.tiles[t].loaded = g.tiles[t].loaded.Union(p.Rectangle)
	}
	return nil
}

// Tree returns the pattern as the smallest root. Call it inside f.Try.
func (g *Grid) Tree(f *quadtree.Forest) quadtree.Node {
	all, level := make([]int32, len(g.tiles)), leafLevel+1
	for t := range g.tiles {
		all[t] = int32(t)
		for !square(g.tiles[t].corner, g.side).In(g.rootBox(level)) {
			level++
		}
	}
	var cells leafCells
	planes := make([]byte, f.Shape.Bytes())

	// node reorders list, which has every tile that meets the box.
	var node func(level int, box image.Rectangle, list []int32) canon.ID
	node = func(level int, box image.Rectangle, list []int32) canon.ID {
		n := 0
		for i, t := range list {
			if square(g.tiles[t].corner, g.side).Overlaps(box) {
				list[i], list[n] = list[n], t
				n++
			}
		}
		if n == 0 {
			return 0
		}
		if level > leafLevel {
			var children canon.Quad
			for i := range children {
				children[i] = node(level-1, childBox(box, i), list[:n])
			}
			return f.Join(level, children).ID
		}
		cells = leafCells{}
		for _, t := range list[:n] {
			part := square(g.tiles[t].corner, g.side).Intersect(box)
			copyBlock(cells.at(part.Min.Sub(box.Min)), g.generation(t, g.parity, part.Min), part.Size())
		}
		if cells == (leafCells{}) {
			return 0
		}
		cells.pack(planes)
		return f.Leaf(planes).ID
	}
	return f.Shrink(quadtree.Node{Level: level, ID: node(level, g.rootBox(level), all)})
}
