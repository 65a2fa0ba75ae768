package shelf

import (
	"cmp"
	"slices"
	"testing"

	"github.com/hashlife/hashlife/internal/arena"
)

func TestFreeIDsReadAsEmptyHoweverTheShelfShrankAndGrew(t *testing.T) {
	for _, smaller := range []int{7, 2000, 3333} { // pages end in the middle of a node
		var s Shelf
		budget := arena.NewBudget(1 << 20)
		s.Empty(budget)
		defer s.Empty(budget)
		const size = 5000
		if err := s.Fit(budget, size); err != nil {
			t.Fatal(err)
		}
		for id := 1; id < size; id++ {
			s.Nodes[id] = Node{Quad{1, 2, 3, 4}, Blank}
		}
		s.Taken.Store(size)
		s.Cut(5)
		if err := cmp.Or(s.Fit(budget, smaller), s.Wipe(t.Context(), nil), s.Fit(budget, size)); err != nil {
			t.Fatal(err)
		}
		if i := slices.IndexFunc(s.Nodes[5:], func(n Node) bool { return n != Node{} }); i >= 0 {
			t.Errorf("after shrinking to %d, the free ID %d holds %v", smaller, 5+i, s.Nodes[5+i])
		}
	}
}
