package traverse

import (
	"errors"
	"fmt"
)

// A Cell is a place in a matrix, counted from 0 at the top left.
type Cell struct{ Row, Col int }

// A Move leads from a cell to one of its eight neighbours.
type Move uint8

// The moves, clockwise. The zero Move is none of them.
const (
	Up Move = iota + 1
	UpRight
	Right
	DownRight
	Down
	DownLeft
	Left
	UpLeft
)

var (
	allMoves = []Move{Up, UpRight, Right, DownRight, Down, DownLeft, Left, UpLeft}
	offsets  = [...]Cell{Up: {-1, 0}, {-1, 1}, {0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}}
	arrows   = [...]string{Up: "↑", "↗", "→", "↘", "↓", "↙", "←", "↖"}
)

// Turn returns m turned clockwise by so many eighths of a circle: 2 is a right
// turn and -2 a left one.
func (m Move) Turn(eighths int) Move { return Up + Move((int(m-Up)+eighths)&7) }

// String returns the move as an arrow.
func (m Move) String() string {
	if m > UpLeft {
		return fmt.Sprintf("Move(%d)", m)
	}
	return arrows[m]
}

// Step returns the cell that m leads to from c.
func (c Cell) Step(m Move) Cell { return Cell{c.Row + offsets[m].Row, c.Col + offsets[m].Col} }

// maxCells is the size of the largest matrix.
const maxCells = 25_000_000

// A Matrix is a rectangle of values. The zero Matrix has no cells.
type Matrix[T any] struct {
	rows, cols int
	value      func(Cell) T
}

// NewMatrix returns a matrix of the given rows, which it does not copy. They
// must be of one length.
func NewMatrix[T any](rows [][]T) (Matrix[T], error) {
	if len(rows) == 0 {
		return Matrix[T]{}, errors.New("a matrix needs a row")
	}
	for i, row := range rows {
		if len(row) != len(rows[0]) {
			return Matrix[T]{}, fmt.Errorf("row %d has a length of %d, but row 0 has %d", i, len(row), len(rows[0]))
		}
	}
	return Generate(len(rows), len(rows[0]), func(c Cell) T { return rows[c.Row][c.Col] })
}

// Generate returns a matrix that stores nothing, and asks value for each cell.
// It may have up to 25 million.
func Generate[T any](rows, cols int, value func(Cell) T) (Matrix[T], error) {
	if rows < 1 || cols < 1 || rows > maxCells/cols {
		return Matrix[T]{}, fmt.Errorf("a matrix has 1 to %d cells, not %dx%d", maxCells, rows, cols)
	}
	return Matrix[T]{rows, cols, value}, nil
}

// Size returns the number of rows and of columns.
func (m Matrix[T]) Size() (rows, cols int) { return m.rows, m.cols }

// Inside reports whether c is a cell of the matrix.
func (m Matrix[T]) Inside(c Cell) bool {
	return 0 <= c.Row && c.Row < m.rows && 0 <= c.Col && c.Col < m.cols
}

// At returns the value at c, which must be inside.
func (m Matrix[T]) At(c Cell) T { return m.value(c) }
