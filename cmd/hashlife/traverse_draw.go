package main

import (
	"cmp"
	"iter"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/hashlife/hashlife/traverse"
)

const maxRouteDrawn = 100 // cells a side

// drawRoute draws a matrix with an arrow for each move. The picture is a grid
// twice as fine: values are at even places, and a move lies at the sum of the
// two cells that it joins.
func drawRoute(m matrix, visits iter.Seq[visit]) string {
	picture := map[traverse.Cell]string{}
	for v := range visits {
		if move, moved := v.LastMove(); moved {
			from, _ := v.Previous()
			between := traverse.Cell{Row: from.Row + v.Cell.Row, Col: from.Col + v.Cell.Col}
			picture[between] = overlayArrow(picture[between], move)
		}
	}
	rows, cols := m.Size()
	widths := make([]int, 2*cols-1)
	for i := range rows * cols {
		row, col := i/cols, i%cols
		value := showValue(m.At(traverse.Cell{Row: row, Col: col}))
		picture[traverse.Cell{Row: 2 * row, Col: 2 * col}] = value
		widths[2*col] = max(widths[2*col], uniseg.StringWidth(value))
	}

	var out strings.Builder
	for row := range 2*rows - 1 {
		line := make([]string, len(widths))
		for col, width := range widths {
			item := cmp.Or(picture[traverse.Cell{Row: row, Col: col}], " ")
			line[col] = strings.Repeat(" ", max(0, width-uniseg.StringWidth(item))) + item
		}
		out.WriteString(strings.TrimRight(strings.Join(line, " "), " ") + "\n")
	}
	return out.String()
}

// overlayArrow draws a move on top of what is already there.
func overlayArrow(drawn string, move traverse.Move) string {
	switch drawn {
	case "", move.String():
		return move.String()
	case move.Turn(4).String():
		return [...]string{"↕", "⤢", "↔", "⤡"}[(move-traverse.Up)%4]
	}
	return "╳"
}
