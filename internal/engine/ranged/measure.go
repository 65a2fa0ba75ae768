package ranged

import (
	"bytes"
	"image"

	"github.com/hashlife/hashlife/internal/engine/tiles"
)

func countLive(cells []byte) int { return len(cells) - bytes.Count(cells, []byte{0}) }

// population counts the cells of a tile that are not in state 0, in a generation of a parity.
func (g *Grid) population(t, parity int) int {
	box := g.tiles[t].live[parity]
	if box.Empty() {
		return 0
	}
	return countLive(g.generation(int32(t), parity, box.Min).cells[:(box.Dy()-1)*g.side+box.Dx()])
}

// Population counts the cells that are not in state 0.
func (g *Grid) Population() (n int64) {
	for t := range g.tiles {
		n += int64(g.population(t, g.parity))
	}
	return n
}

// Bounds returns the smallest box around the pattern, unless that is empty.
func (g *Grid) Bounds() (tiles.Box, bool) {
	var box image.Rectangle
	for t := range g.tiles {
		live := g.tiles[t].live[g.parity]
		for at := live.Min; at.Y < live.Max.Y && !live.In(box); at.Y++ {
			if row := g.generation(int32(t), g.parity, at).row(0, live.Dx()); countLive(row) > 0 {
				left, right := len(row)-len(bytes.TrimLeft(row, "\x00")), len(bytes.TrimRight(row, "\x00"))
				box = box.Union(image.Rect(left, 0, right, 1).Add(at))
			}
		}
	}
	box = box.Add(g.origin)
	return tiles.Box{Left: int64(box.Min.X), Top: int64(box.Min.Y), Right: int64(box.Max.X - 1), Bottom: int64(box.Max.Y - 1)}, !box.Empty()
}
