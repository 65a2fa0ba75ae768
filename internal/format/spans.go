package format

// This file draws many long runs at once. Each level of the tree is made from
// the one below in run-length form, so a run costs only its two ends, and the
// rows of a solid block soon become one row of squares.

import (
	"cmp"
	"slices"

	"github.com/hashlife/hashlife/canon"
	"github.com/hashlife/hashlife/internal/tree"
)

// A span is equal cells, or equal squares, from column from up to column to of
// a row. Columns and rows count from the centre of the root.
type span struct {
	y, from, to int64
	value       canon.ID // a state or a square
}

// drawSpans returns the pattern that spans of cells make. It must be called
// inside Forest.Try.
func drawSpans(f *tree.Forest, spans []span) tree.Node {
	level, size := f.Shape.Level, f.Shape.Bytes()
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Compare(a.y, b.y) })
	squares := coarsen(spans, level)
	leaves := make([]byte, len(squares)*size)
	paint(squares, spans, level, func(i, x, y, n int, state canon.ID) {
		f.Shape.SetRun(leaves[i*size:], x, y, n, uint8(state))
	})
	for i := range squares {
		squares[i].value = f.Leaf(leaves[i*size:][:size]).ID
	}
	for {
		level++
		spans = slices.DeleteFunc(squares, func(s span) bool { return s.value == 0 })
		if root, ok := aroundCentre(spans); ok {
			return f.Join(level, root)
		}
		squares = coarsen(spans, 1)
		quads := make([]canon.Quad, len(squares))
		paint(squares, spans, 1, func(i, x, y, n int, id canon.ID) { quads[i][2*y+x], quads[i][2*y+x+n-1] = id, id })
		ids := make([]canon.ID, len(quads))
		full := f.Store.Add(level, quads, ids) != nil
		for i, q := range quads {
			if squares[i].value = ids[i]; full { // Join has Try sweep and start again
				squares[i].value = f.Join(level, q).ID
			}
		}
	}
}

// coarsen lays a grid of squares 2^shift wide over spans that are sorted by
// row, and cuts each row of it wherever one square may differ from the next.
func coarsen(spans []span, shift int) (squares []span) {
	var cuts []int64
	for i, s := range spans {
		cuts = append(cuts, s.from>>shift, -(-s.from >> shift), s.to>>shift, -(-s.to >> shift))
		if i+1 < len(spans) && spans[i+1].y>>shift == s.y>>shift {
			continue
		}
		slices.Sort(cuts)
		cuts = slices.Compact(cuts)
		for j := range cuts[1:] {
			squares = append(squares, span{y: s.y >> shift, from: cuts[j], to: cuts[j+1]})
		}
		cuts = cuts[:0]
	}
	return squares
}

// paint calls draw for each part of a span that lies in the first square of squares[i].
func paint(squares, spans []span, shift int, draw func(i, x, y, n int, value canon.ID)) {
	side := int64(1) << shift
	for _, s := range spans {
		i, _ := slices.BinarySearchFunc(squares, s, func(square, s span) int {
			return cmp.Or(cmp.Compare(square.y, s.y>>shift), cmp.Compare(square.from, s.from>>shift))
		})
		for ; i < len(squares) && squares[i].y == s.y>>shift && squares[i].from*side < s.to; i++ {
			left := squares[i].from * side
			from, to := max(s.from-left, 0), min(s.to-left, side)
			draw(i, int(from), int(s.y&(side-1)), int(to-from), s.value)
		}
	}
}

// aroundCentre returns squares as a root's quarters, if all touch the centre.
func aroundCentre(squares []span) (q canon.Quad, ok bool) {
	for _, s := range squares {
		if s.y < -1 || s.y > 0 || s.from < -1 || s.to > 1 {
			return q, false
		}
		q[2*s.y+s.from+3], q[2*s.y+s.to+2] = s.value, s.value
	}
	return q, true
}
