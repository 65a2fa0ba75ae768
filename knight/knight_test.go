package knight_test

import (
	"fmt"
	"log"
	"slices"
	"strings"
	"testing"

	"github.com/hashlife/hashlife/internal/seq"
	"github.com/hashlife/hashlife/knight"
)

func Example() {
	board, err := knight.NewBoard(8, 8)
	if err != nil {
		log.Fatal(err)
	}
	a1, b3 := knight.Square{File: 0, Rank: 0}, knight.Square{File: 1, Rank: 2}
	fmt.Println(board.Moves(a1))
	for route := range board.Routes(a1, b3, 4) {
		fmt.Println(route)
	}
	// Output:
	// [b3 c2]
	// a1-b3
	// a1-c2-d4-b3
}

func ExampleBoard_Distance() {
	board, _ := knight.NewBoard(8, 8)
	from, _ := board.Square("a1")
	to, _ := board.Square("H8")
	fmt.Println(board.Distance(from, to))
	// Output: 6 true
}

func newBoard(t testing.TB, files, ranks int) (*knight.Board, []knight.Square) {
	t.Helper()
	board, err := knight.NewBoard(files, ranks)
	if err != nil {
		t.Fatal(err)
	}
	var squares []knight.Square
	for i := range files * ranks {
		squares = append(squares, knight.Square{File: i % files, Rank: i / files})
	}
	return board, squares
}

// bruteForce adds every route that begins with route to found, by its last square.
func bruteForce(squares []knight.Square, route knight.Route, maxMoves int, found map[knight.Square][]string) {
	here := route[len(route)-1]
	found[here] = append(found[here], route.String())
	for _, s := range squares {
		df, dr := s.File-here.File, s.Rank-here.Rank
		if maxMoves > 0 && df*df+dr*dr == 5 && !slices.Contains(route, s) {
			bruteForce(squares, append(route, s), maxMoves-1, found)
		}
	}
}

// compare checks every pair of squares. Over the pairs of different squares,
// it returns how many routes there are and how many pairs have none.
func compare(t *testing.T, files, ranks, maxMoves int) (routes, without int) {
	board, squares := newBoard(t, files, ranks)
	for _, from := range squares {
		found := map[knight.Square][]string{}
		bruteForce(squares, knight.Route{from}, maxMoves, found)
		for _, to := range squares {
			var got []string
			for _, route := range slices.Collect(board.Routes(from, to, maxMoves)) {
				got = append(got, route.String())
			}
			if want := slices.Sorted(slices.Values(found[to])); !slices.Equal(got, want) {
				t.Fatalf("%dx%d: Routes(%v, %v, %d) = %v, want %v", files, ranks, from, to, maxMoves, got, want)
			}
			if len(got) == 0 {
				without++
			} else if from != to {
				routes += len(got)
			}
		}
	}
	return routes, without
}

func TestEveryPairOnAChessboardAgreesWithBruteForce(t *testing.T) {
	if routes, without := compare(t, 8, 8, 4); routes != 49944 || without != 180 {
		t.Errorf("%d routes and %d pairs with none, want 49944 and 180", routes, without)
	}
}

func TestOtherBoardsAndLengthsAgreeWithBruteForce(t *testing.T) {
	compare(t, 1, 1, 4)
	compare(t, 3, 3, 100) // the centre is cut off
	compare(t, 4, 4, 15)
	compare(t, 3, 12, 5) // a10 sorts before a2
	compare(t, 5, 2, 0)
}

func TestDistanceIsTheLengthOfTheShortestRoute(t *testing.T) {
	board, squares := newBoard(t, 3, 3)
	found := map[knight.Square][]string{}
	bruteForce(squares, knight.Route{squares[0]}, 8, found)
	for _, to := range append(squares, knight.Square{File: -1}) {
		got, ok := board.Distance(squares[0], to)
		want := 0
		if found[to] != nil {
			want = strings.Count(slices.MinFunc(found[to], func(a, b string) int { return len(a) - len(b) }), "-")
		}
		if got != want || ok != (found[to] != nil) {
			t.Errorf("Distance(a1, %v) = %d, %v, want %d", to, got, ok, want)
		}
	}
}

func TestASearchTooLargeToListKeepsYielding(t *testing.T) {
	board, squares := newBoard(t, 8, 8)
	for _, to := range squares[1:] {
		if got := len(slices.Collect(seq.Take(board.Routes(squares[20], to, 1<<30), 20))); got != 20 && to != squares[20] {
			t.Errorf("Routes(%v, %v) gave %d routes, want at least 20", squares[20], to, got)
		}
	}
}

func TestBoardsPastTheLimitsAreRefused(t *testing.T) {
	for _, size := range [][2]int{{0, 8}, {8, -1}, {27, 8}, {8, 100}} {
		if _, err := knight.NewBoard(size[0], size[1]); err == nil {
			t.Errorf("NewBoard(%v) succeeded", size)
		}
	}
}

func FuzzOnlyTheNamesOfSquaresAreAccepted(f *testing.F) {
	for _, name := range []string{"a1", "H8", " c4 ", "i9", "a", "", "a0", "a01", "a+1", "1a", "é1", "a9"} {
		f.Add(name)
	}
	board, squares := newBoard(f, 8, 8)
	f.Fuzz(func(t *testing.T, name string) {
		i := slices.IndexFunc(squares, func(s knight.Square) bool { return strings.EqualFold(s.String(), strings.TrimSpace(name)) })
		if got, err := board.Square(name); (err == nil) != (i >= 0) || i >= 0 && got != squares[i] {
			t.Errorf("Square(%q) = %v, %v", name, got, err)
		}
	})
}

func BenchmarkRoutes(b *testing.B) {
	board, squares := newBoard(b, 8, 8)
	for _, moves := range []int{6, 10} {
		b.Run(fmt.Sprint("moves=", moves), func(b *testing.B) {
			for b.Loop() {
				for range board.Routes(squares[0], squares[63], moves) {
				}
			}
		})
	}
}
