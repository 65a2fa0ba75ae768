package traverse_test

import (
	"fmt"
	"iter"
	"log"

	"github.com/hashlife/hashlife/traverse"
)

// numbers returns a matrix of 1, 2, 3... in reading order.
func numbers(rows, cols int) traverse.Matrix[int] {
	m, err := traverse.Generate(rows, cols, func(c traverse.Cell) int { return c.Row*cols + c.Col + 1 })
	if err != nil {
		log.Fatal(err)
	}
	return m
}

func values[T any](visits iter.Seq[traverse.Visit[T]]) (all []T) {
	for visit := range visits {
		all = append(all, visit.Value)
	}
	return all
}

func ExampleSpiral() {
	m, err := traverse.NewMatrix([][]string{
		{"a", "b", "c"},
		{"d", "e", "f"},
	})
	if err != nil {
		log.Fatal(err)
	}
	for visit := range traverse.Spiral(m) {
		fmt.Print(visit.Value)
	}
	// Output: abcfed
}

// A new order: to and fro along the rows, as an ox ploughs.
func ExampleTraversal() {
	type view = traverse.View[int, traverse.Stateless]
	plough := traverse.Traversal[int, traverse.Stateless]{
		NextMoves: func(*view) []traverse.Move {
			return []traverse.Move{traverse.Right, traverse.Left, traverse.Down}
		},
	}
	fmt.Println(values(plough.Visits(numbers(3, 3))))
	// Output: [1 2 3 6 5 4 7 8 9]
}

// An order with a state: go down the stairs until the sum reaches 20.
func ExampleTraversal_state() {
	type view = traverse.View[int, int]
	stairs := traverse.Traversal[int, int]{
		NextMoves: func(v *view) []traverse.Move {
			if last, moved := v.LastMove(); moved && last == traverse.Right {
				return []traverse.Move{traverse.Down}
			}
			return []traverse.Move{traverse.Right}
		},
		BeforeFirstVisit: func(v *view) { v.State += v.Value() },
		CanEnd:           func(v *view) bool { return v.State >= 20 },
		OnEnd:            func(v *view) { fmt.Println("the sum is", v.State, "at", v.Cell()) },
	}
	fmt.Println(values(stairs.Visits(numbers(4, 4))))
	// Output:
	// the sum is 27 at {2 2}
	// [1 2 6 7 11]
}

func ExampleTraversal_FindOne() {
	nearest := traverse.Traversal[int, traverse.Stateless]{BreadthFirst: true}
	visit, found := nearest.FindOne(numbers(5, 5), func(v traverse.Visit[int]) bool { return v.Value%4 == 0 })
	fmt.Println(visit.Value, visit.Cell, found)
	// Output: 8 {1 2} true
}

func ExampleMaze() {
	m, _ := traverse.NewMatrix([][]byte{
		[]byte("a#fg"),
		[]byte("b#e#"),
		[]byte("cxd#"),
	})
	path, _ := traverse.Maze[byte]{
		IsEnd:   func(c traverse.Cell) bool { return m.At(c) == 'g' },
		CanStep: func(_, to traverse.Cell) bool { return m.At(to) != '#' },
		Moves:   []traverse.Move{traverse.Up, traverse.Right, traverse.Down, traverse.Left},
	}.Solve(m)
	for _, visit := range path {
		fmt.Printf("%c", visit.Value)
	}
	// Output: abcxdefg
}
