package traverse

import (
	"fmt"
	"iter"
)

// DepthFirst follows the default moves from the top left, each as far as it leads.
func DepthFirst[T any](m Matrix[T]) iter.Seq[Visit[T]] {
	return Traversal[T, Stateless]{}.Visits(m)
}

// BreadthFirst follows the default moves from the top left, nearest cells first.
func BreadthFirst[T any](m Matrix[T]) iter.Seq[Visit[T]] {
	return Traversal[T, Stateless]{BreadthFirst: true}.Visits(m)
}

// Diagonal goes down and right from the top left.
func Diagonal[T any](m Matrix[T]) iter.Seq[Visit[T]] {
	return Traversal[T, Stateless]{
		NextMoves: func(*View[T, Stateless]) []Move { return []Move{DownRight} },
	}.Visits(m)
}

// Snake goes down the first column, up the next, and so on.
func Snake[T any](m Matrix[T]) iter.Seq[Visit[T]] {
	return Traversal[T, Stateless]{
		NextMoves: func(*View[T, Stateless]) []Move { return []Move{Down, Up, Right} },
	}.Visits(m)
}

// Spiral goes clockwise and inward, starting to the right.
func Spiral[T any](m Matrix[T]) iter.Seq[Visit[T]] {
	return Traversal[T, Stateless]{
		NextMoves: func(v *View[T, Stateless]) []Move {
			ahead, moved := v.LastMove()
			if !moved {
				ahead = Right
			}
			return []Move{ahead, ahead.Turn(2)}
		},
	}.Visits(m)
}

// Zigzag goes to and fro along the anti-diagonals, as JPEG does.
func Zigzag[T any](m Matrix[T]) iter.Seq[Visit[T]] {
	return Traversal[T, Stateless]{
		NextMoves: func(v *View[T, Stateless]) []Move {
			if c := v.Cell(); (c.Row+c.Col)%2 == 0 {
				return []Move{UpRight, Right, Down}
			}
			return []Move{DownLeft, Down, Right}
		},
	}.Visits(m)
}

// TShape goes along the first row, then down the middle column. The width must
// be odd.
func TShape[T any](m Matrix[T]) (iter.Seq[Visit[T]], error) {
	rows, cols := m.Size()
	if cols%2 == 0 {
		return nil, fmt.Errorf("a T needs an odd number of columns, but the matrix is %dx%d", rows, cols)
	}
	return Traversal[T, Stateless]{
		NextMoves: func(*View[T, Stateless]) []Move { return []Move{Right, Down} },
		CanMove:   func(_ *View[T, Stateless], _ Move, to Cell) bool { return to.Row == 0 || to.Col == cols/2 },
	}.Visits(m), nil
}

// Geometry1 draws a figure that comes back to some cells: along the middle row,
// up to the top right, left along the top, down the left edge, up the diagonal
// and down the right edge. The matrix must be a square of odd size.
func Geometry1[T any](m Matrix[T]) (iter.Seq[Visit[T]], error) {
	rows, cols := m.Size()
	if rows != cols || rows%2 == 0 {
		return nil, fmt.Errorf("the figure needs a square of odd size, but the matrix is %dx%d", rows, cols)
	}
	return Traversal[T, []Move]{
		Start: Cell{Row: rows / 2},
		State: []Move{Right, Up, Left, Down, UpRight, Down}, // the strokes to come; each runs to the edge
		NextMoves: func(v *View[T, []Move]) []Move {
			for ; len(v.State) > 0; v.State = v.State[1:] {
				if v.Inside(v.Cell().Step(v.State[0])) {
					return v.State[:1]
				}
			}
			return nil
		},
		StopOnRepeat: func(*View[T, []Move]) bool { return false },
	}.Visits(m), nil
}
