package traverse_test

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"testing"

	"github.com/hashlife/hashlife/traverse"
)

type visits = iter.Seq[traverse.Visit[int]]

func anyShape(order func(traverse.Matrix[int]) visits) func(traverse.Matrix[int]) (visits, error) {
	return func(m traverse.Matrix[int]) (visits, error) { return order(m), nil }
}

// orders pairs each order with a twin that knows nothing of the engine. A twin
// visits nothing on a shape that the order must refuse.
var orders = []struct {
	name  string
	order func(traverse.Matrix[int]) (visits, error)
	on3x3 string
	twin  func(rows, cols int, visit func(r, c int))
}{
	{"diagonal", anyShape(traverse.Diagonal), "[1 5 9]", func(rows, cols int, visit func(r, c int)) {
		for i := range min(rows, cols) {
			visit(i, i)
		}
	}},
	{"t-shape", traverse.TShape[int], "[1 2 3 5 8]", func(rows, cols int, visit func(r, c int)) {
		for i := 0; i < rows*cols && cols%2 == 1; i++ {
			if i < cols || i%cols == cols/2 {
				visit(i/cols, i%cols)
			}
		}
	}},
	{"snake", anyShape(traverse.Snake), "[1 4 7 8 5 2 3 6 9]", sortedBy(func(r, c, _, _ int) [2]int {
		return [2]int{c, r * (1 - c%2*2)}
	})},
	{"zigzag", anyShape(traverse.Zigzag), "[1 2 4 7 5 3 6 8 9]", sortedBy(func(r, c, _, _ int) [2]int {
		return [2]int{r + c, c * (1 - (r+c)%2*2)}
	})},
	{"spiral", anyShape(traverse.Spiral), "[1 2 3 6 9 8 7 4 5]", sortedBy(func(r, c, rows, cols int) [2]int {
		ring := min(r, c, rows-1-r, cols-1-c)
		if r == ring || c == cols-1-ring {
			return [2]int{2 * ring, r + c}
		}
		return [2]int{2*ring + 1, -r - c}
	})},
	{"geometry1", traverse.Geometry1[int], "[4 5 6 3 2 1 4 7 5 3 6 9]", func(n, cols int, visit func(r, c int)) {
		if n != cols || n%2 == 0 {
			return
		}
		r, c := n/2, 0
		visit(r, c)
		for _, corner := range [][2]int{{n / 2, n - 1}, {0, n - 1}, {0, 0}, {n - 1, 0}, {0, n - 1}, {n - 1, n - 1}} {
			for corner != [2]int{r, c} {
				r, c = r+cmp.Compare(corner[0], r), c+cmp.Compare(corner[1], c)
				visit(r, c)
			}
		}
	}},
	{"dfs", anyShape(traverse.DepthFirst), "[1 2 3 6 9 8 5 7 4]", func(rows, cols int, visit func(r, c int)) {
		seen := map[[2]int]bool{}
		var recurse func(p [2]int)
		recurse = func(p [2]int) {
			if !seen[p] {
				seen[p] = true
				visit(p[0], p[1])
				for _, next := range neighbours(p, rows, cols) {
					recurse(next)
				}
			}
		}
		recurse([2]int{})
	}},
	{"bfs", anyShape(traverse.BreadthFirst), "[1 2 5 4 3 6 9 8 7]", func(rows, cols int, visit func(r, c int)) {
		queue := [][2]int{{}}
		for i := 0; i < len(queue); i++ {
			visit(queue[i][0], queue[i][1])
			for _, next := range neighbours(queue[i], rows, cols) {
				if !slices.Contains(queue, next) {
					queue = append(queue, next)
				}
			}
		}
	}},
}

// sortedBy makes a twin that visits every cell, in the order of their keys.
func sortedBy(key func(r, c, rows, cols int) [2]int) func(rows, cols int, visit func(r, c int)) {
	return func(rows, cols int, visit func(r, c int)) {
		var cells [][]int
		for i := range rows * cols {
			k := key(i/cols, i%cols, rows, cols)
			cells = append(cells, []int{k[0], k[1], i})
		}
		slices.SortFunc(cells, slices.Compare)
		for _, cell := range cells {
			visit(cell[2]/cols, cell[2]%cols)
		}
	}
}

func neighbours(p [2]int, rows, cols int) (inside [][2]int) {
	for _, d := range [][2]int{{-1, 0}, {-1, 1}, {0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}} {
		if r, c := p[0]+d[0], p[1]+d[1]; 0 <= r && r < rows && 0 <= c && c < cols {
			inside = append(inside, [2]int{r, c})
		}
	}
	return inside
}

func TestEveryOrderAgreesWithItsTwinOnEveryShapeUpTo7x7(t *testing.T) {
	for _, o := range orders {
		for shape := range 7 * 7 {
			rows, cols := shape/7+1, shape%7+1
			var got, want []int
			o.twin(rows, cols, func(r, c int) { want = append(want, r*cols+c+1) })
			all, err := o.order(numbers(rows, cols))
			if err == nil {
				values(all) // a second run must start afresh
				got = values(all)
			}
			if !slices.Equal(got, want) || (err != nil) != (want == nil) {
				t.Errorf("%s(%dx%d) = %v, %v, want %v", o.name, rows, cols, got, err, want)
			}
			if rows == 3 && cols == 3 && fmt.Sprint(got) != o.on3x3 {
				t.Errorf("%s(3x3) = %v, want %s", o.name, got, o.on3x3)
			}
		}
	}
}

func BenchmarkOrder(b *testing.B) {
	for _, o := range orders {
		b.Run("order="+o.name+"/size=3001", func(b *testing.B) {
			all, err := o.order(numbers(3001, 3001))
			if err != nil {
				b.Fatal(err)
			}
			b.ReportAllocs()
			for b.Loop() {
				for range all {
				}
			}
		})
	}
}

func TestAnUnknownMovePrintsAsANumber(t *testing.T) {
	if got, want := traverse.UpLeft.String()+(traverse.UpLeft+1).String(), "↖Move(9)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
