package traverse_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hashlife/hashlife/internal/seq"
	"github.com/hashlife/hashlife/traverse"
)

type (
	traversal = traverse.Traversal[int, traverse.Stateless]
	view      = traverse.View[int, traverse.Stateless]
)

func TestCallbacksComeInTheDocumentedOrder(t *testing.T) {
	var calls []string
	var atEnd traverse.Stats
	note := func(what string, v *view) { calls = append(calls, fmt.Sprint(what, v.Value())) }
	stats := traversal{
		NextMoves:        func(v *view) []traverse.Move { note("next", v); return []traverse.Move{traverse.Left, traverse.Right} },
		CanMove:          func(v *view, m traverse.Move, _ traverse.Cell) bool { note(m.String(), v); return true },
		CanVisit:         func(v *view) bool { note("visit", v); return true },
		BeforeFirstVisit: func(v *view) { note("first", v) },
		StopOnRepeat:     func(v *view) bool { note("repeat", v); return true },
		CanEnd:           func(v *view) bool { note("end", v); return false },
		OnEnd:            func(v *view) { note("done", v); atEnd = v.Stats() },
	}.Run(numbers(1, 2))
	want := "visit1 first1 end1 next1 →1 visit2 first2 end2 next2 ←2 repeat1 done1"
	if got := strings.Join(calls, " "); got != want {
		t.Errorf("calls = %s, want %s", got, want)
	}
	if want := (traverse.Stats{Moves: 2, Visits: 2, Repeats: 1}); stats != want || atEnd != want {
		t.Errorf("stats = %+v, and %+v in the last view; want %+v", stats, atEnd, want)
	}
}

func TestTheViewAgreesWithThePath(t *testing.T) {
	start := traverse.Cell{Row: 1, Col: 2}
	for _, breadthFirst := range []bool{false, true} {
		stats := traversal{Start: start, BreadthFirst: breadthFirst, BeforeFirstVisit: func(v *view) {
			path := v.Path()
			last := path[len(path)-1]
			previous, moved := v.Previous()
			move, _ := v.LastMove()
			if path[0].Cell != start || last.Cell != v.Cell() || v.Visited(v.Cell()) || moved != (len(path) > 1) {
				t.Fatalf("at %v: path %v, moved %v", v.Cell(), path, moved)
			}
			if moved && (previous != path[len(path)-2].Cell || previous.Step(move) != v.Cell() || !v.Visited(previous)) {
				t.Fatalf("at %v: path %v, by %v from %v", v.Cell(), path, move, previous)
			}
		}}.Run(numbers(4, 5))
		if stats.Visits != 20 {
			t.Errorf("%d visits, want 20", stats.Visits)
		}
	}
}

func TestACellThatIsNotVisitedIsPassedOver(t *testing.T) {
	odd := traversal{CanVisit: func(v *view) bool { return v.Value()%2 == 1 }}
	if got, want := values(odd.Visits(numbers(3, 3))), []int{1, 3, 9, 5, 7}; !slices.Equal(got, want) {
		t.Errorf("odd values = %v, want %v", got, want)
	}
	if stats := (traversal{CanVisit: func(*view) bool { return false }}).Run(numbers(3, 3)); stats.Visits != 0 {
		t.Errorf("stats = %+v, want no visits", stats)
	}
}

func TestAnEndlessTraversalStopsWithItsCaller(t *testing.T) {
	for _, breadthFirst := range []bool{false, true} {
		firsts := 0
		endless := traversal{
			BreadthFirst:     breadthFirst,
			StopOnRepeat:     func(*view) bool { return false },
			BeforeFirstVisit: func(*view) { firsts++ },
			OnEnd:            func(*view) { t.Error("OnEnd was told of an early stop") },
		}
		got := values(seq.Take(endless.Visits(numbers(1, 2)), 5))
		if want := []int{1, 2, 1, 2, 1}; !slices.Equal(got, want) || firsts != 2 {
			t.Errorf("values = %v with %d first visits, want %v with 2", got, firsts, want)
		}
	}
}

func TestNothingIsFoundFromOutside(t *testing.T) {
	anything := func(traverse.Visit[int]) bool { return true }
	if visit, found := (traversal{Start: traverse.Cell{Row: -1}}).FindOne(numbers(2, 2), anything); found {
		t.Errorf("FindOne = %v", visit)
	}
}

func TestBadMatricesAreRefused(t *testing.T) {
	for _, rows := range [][][]int{nil, {{}}, {{1, 2}, {3}}} {
		if _, err := traverse.NewMatrix(rows); err == nil {
			t.Errorf("NewMatrix(%v) succeeded", rows)
		}
	}
	for _, side := range []int{-1, 5001, 1 << 32} {
		if _, err := traverse.Generate(side, side, func(traverse.Cell) int { return 0 }); err == nil {
			t.Errorf("Generate(%d, %[1]d) succeeded", side)
		}
	}
}

func TestAMazeCanGiveItsShortestPath(t *testing.T) {
	for shortest, want := range map[bool]int{false: 5, true: 3} {
		path, _ := traverse.Maze[int]{
			IsEnd:    func(c traverse.Cell) bool { return c == traverse.Cell{Row: 2, Col: 2} },
			CanStep:  func(_, _ traverse.Cell) bool { return true },
			Shortest: shortest,
		}.Solve(numbers(3, 3))
		if len(path) != want {
			t.Errorf("Shortest %v: path = %v, want %d cells", shortest, path, want)
		}
	}
}

// incremental solves a maze whose rows are split by slashes.
func incremental(maze string) ([]traverse.Visit[string], error) {
	var rows [][]string
	for row := range strings.SplitSeq(maze, "/") {
		rows = append(rows, strings.Fields(row))
	}
	m, err := traverse.NewMatrix(rows)
	if err != nil {
		return nil, err
	}
	return traverse.Incremental(m)
}

func TestIncrementalCountsItsWayFromSToE(t *testing.T) {
	for maze, want := range map[string]string{
		"S 1 2 / 1 x 3 / 5 E 9": "[S 1 2 3 E]",
		"s 1.0 02 e":            "[s 1.0 02 e]",
		"S E":                   traverse.ErrNoPath.Error(),
		"S 0 1 E":               traverse.ErrNoPath.Error(),
		"S 1 2":                 traverse.ErrNoPath.Error(),
		"1 2 E":                 "row 0, column 0: the maze has no S to start from",
		"S 1 / E s":             "row 1, column 1: a second S; a maze has one start",
		"S 1,0 E":               `row 0, column 1: "1,0" is neither a plain number nor a wall`,
	} {
		path, err := incremental(maze)
		got := fmt.Sprint(values(slices.Values(path)))
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("Incremental(%s) = %s, want %s", maze, got, want)
		}
	}
}

func TestIncrementalAgreesWithBruteForce(t *testing.T) {
	const side = 4
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		var grid [side][side]string
		for i := range side * side {
			grid[i/side][i%side] = strconv.Itoa(1 + random.IntN(3))
		}
		grid[0][0], grid[side-1][random.IntN(side)] = "S", "E"
		var solvable func(p [2]int, n int) bool
		solvable = func(p [2]int, n int) bool {
			return slices.ContainsFunc(neighbours(p, side, side), func(q [2]int) bool {
				return n > 0 && grid[q[0]][q[1]] == "E" || grid[q[0]][q[1]] == strconv.Itoa(n+1) && solvable(q, n+1)
			})
		}
		m, _ := traverse.Generate(side, side, func(c traverse.Cell) string { return grid[c.Row][c.Col] })
		path, err := traverse.Incremental(m)
		if errors.Is(err, traverse.ErrNoPath) == solvable([2]int{}, 0) {
			t.Fatalf("Incremental(%v) = %v, %v", grid, path, err)
		}
		if got := fmt.Sprint(values(slices.Values(path))); err == nil && got != "[S 1 2 E]" && got != "[S 1 2 3 E]" {
			t.Fatalf("Incremental(%v) = %s", grid, got)
		}
	}
}
