package walk_test

import (
	"fmt"
	"log"
	"slices"
	"strings"

	"github.com/hashlife/hashlife/walk"
)

func ExampleTerminates() {
	board, err := walk.ReadBoard(strings.NewReader("→ → ↓\n↓ ↑ ←\n"), "board", nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(walk.Terminates(board.Game(walk.Position{Row: 0, Col: 0})))
	fmt.Println(walk.Terminates(board.Game(walk.Position{Row: 1, Col: 0})))
	// Output:
	// false
	// true
}

func ExampleGame_Positions() {
	game := walk.Game(slices.Values([]walk.Direction{walk.North, walk.East, walk.East}))
	fmt.Println(slices.Collect(game.Positions()))
	// Output: [{0 0} {-1 0} {-1 1} {-1 2}]
}

func ExampleListen() {
	toAndFro := func(yield func(walk.Direction) bool) {
		for yield(walk.East) && yield(walk.West) {
		}
	}
	fmt.Printf("%+v\n", walk.Listen(toAndFro))
	// Output: {Halts:false Moves:0 CycleLength:2}
}

func ExampleJudge() {
	verdict, err := walk.Judge(strings.NewReader("n, e, e"), "calls", nil)
	fmt.Printf("%+v %v\n", verdict, err)
	// Output: {Halts:true Moves:3 CycleLength:0} <nil>
}
