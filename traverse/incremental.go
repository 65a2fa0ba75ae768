package traverse

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/hashlife/hashlife/internal/text"
)

// ErrNoPath says that a well-formed maze has no solution.
var ErrNoPath = errors.New("no path leads from S to E")

// A MazeError says what is wrong with a maze.
type MazeError struct {
	Cell   Cell // where; the top left if the fault has no one place
	Reason string
}

func (e *MazeError) Error() string {
	return fmt.Sprintf("row %d, column %d: %s", e.Cell.Row, e.Cell.Col, e.Reason)
}

// Incremental solves a counting maze: from S to a neighbouring 1, then always
// to a neighbour that is one greater, and from a number to E, in all eight
// directions. S and E may be in either case, and any other text is a wall.
// The error is [ErrNoPath] or a [*MazeError].
func Incremental(m Matrix[string]) ([]Visit[string], error) {
	start, err := findStart(m)
	if err != nil {
		return nil, err
	}
	isEnd := func(c Cell) bool { return strings.EqualFold(m.At(c), "E") }
	path, found := Maze[string]{
		Start: start,
		IsEnd: isEnd,
		CanStep: func(from, to Cell) bool {
			if isEnd(to) {
				return from != start
			}
			return count(m.At(to)) == count(m.At(from))+1
		},
	}.Solve(m)
	if !found {
		return nil, ErrNoPath
	}
	return path, nil
}

// count reads a number, such as 7 or 7.0. Anything else is 0: that is right
// for S, and no step leads to it.
func count(value string) float64 {
	if !strings.ContainsFunc(value, unicode.IsDigit) {
		return 0
	}
	n, _ := strconv.ParseFloat(value, 64)
	return n
}

// findStart finds the only S. It also refuses a value such as "7,0" or "7 m",
// which looks too much like a number to be taken for a wall.
func findStart(m Matrix[string]) (start Cell, err error) {
	found := false
	for row := range m.rows {
		for col := range m.cols {
			c := Cell{row, col}
			switch value := m.At(c); {
			case strings.EqualFold(value, "S") && found:
				return c, &MazeError{c, "a second S; a maze has one start"}
			case strings.EqualFold(value, "S"):
				start, found = c, true
			case strings.ContainsFunc(value, unicode.IsDigit):
				if _, err := strconv.ParseFloat(value, 64); err != nil {
					return c, &MazeError{c, text.Excerpt(value) + " is neither a plain number nor a wall"}
				}
			}
		}
	}
	if !found {
		return start, &MazeError{Reason: "the maze has no S to start from"}
	}
	return start, nil
}
