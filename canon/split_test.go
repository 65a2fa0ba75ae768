package canon

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/hashlife/hashlife/internal/shelf"
)

func goroutineEach(n int, task func(int)) {
	var group sync.WaitGroup
	for i := range n {
		group.Go(func() { task(i) })
	}
	group.Wait()
}

// fillUp adds random squares until a bucket has no room.
func fillUp(w *writer, b *bucket, random *rand.Rand) {
	for ids, ok := make([]ID, 100), true; ok; {
		if keys := randomQuads(random, len(ids), 1<<31); b.LeafBytes > 0 {
			ok = w.AddLeaves(quadBytes(keys), ids)
		} else {
			ok = w.Add(level, keys, ids)
		}
	}
}

// checkTable looks up every square of a bucket that was full, and compares its entry
// with the one that its hash gives.
func checkTable(t *testing.T, b *bucket) {
	t.Helper()
	entries := 0
	for _, r := range b.table.Items {
		entries += len(slices.DeleteFunc(r.entries[:], func(entry uint32) bool { return entry == 0 }))
	}
	if entries != b.Size()-1 {
		t.Fatalf("%d entries for %d squares", entries, b.Size()-1)
	}
	for id := ID(1); int(id) < b.Size(); id++ {
		key := quadAt(b.Items()[int(id)*b.ItemBytes():], 0) // these leaves are the size of a quad
		p := b.table.candidate(b.table.probe(hashQuad(key)))
		for ; b.table.id(p.place()) != id; p = b.table.onward(p) {
			if b.table.id(p.place()) == 0 {
				t.Fatalf("square %d of %d is lost", id, b.Size())
			}
		}
		got, want := b.table.row(p.place()).entry(p.place().slot()), b.table.entry(p, id)
		if got != want {
			t.Fatalf("square %d of %d has the entry %x, want %x", id, b.Size(), got, want)
		}
	}
}

func TestConcurrentOrNotASplitTableIsAsGoodAsARebuiltOne(t *testing.T) {
	for _, crew := range []shelf.Crew{nil, goroutineEach} {
		for _, level := range []int{leafLevel, level} {
			s, random := NewStore(leafLevel, leafBytes, 0), rand.New(rand.NewPCG(3, 3))
			w, b, splits := newWriter(s), s.levels.bucket(level), 0
			for b.Size() < 60_000 {
				fillUp(w, b, random)
				homes := b.table.homes
				if err := b.Grow(t.Context(), 1, crew); err != nil {
					t.Fatal(err)
				}
				if checkTable(t, b); b.table.homes == 4*homes {
					splits++
				}
			}
			if err := b.rebuild(t.Context(), crew); err != nil || splits < 3 {
				t.Fatalf("%d splits, and then %v", splits, err)
			}
			checkTable(t, b)
			s.Clear()
		}
	}
}

func TestASplitThatIsStoppedAtAnyPointLosesNothing(t *testing.T) {
	for tasks, cancelled := 1, true; cancelled; tasks++ {
		s, random := NewStore(leafLevel, leafBytes, 0), rand.New(rand.NewPCG(3, 4))
		w, b := newWriter(s), s.levels.bucket(level)
		for fillUp(w, b, random); b.table.homes < 4*splitPart; fillUp(w, b, random) {
			b.Grow(t.Context(), 1, nil)
		}
		ctx, cancel := context.WithCancel(t.Context())
		left := tasks
		cancelled = nil != b.Grow(ctx, 1, func(n int, task func(int)) {
			for i := range n {
				if left--; left == 0 {
					cancel()
				}
				task(i)
			}
		})
		if cancel(); !cancelled && tasks < 5 {
			t.Fatalf("only %d tasks could be cancelled", tasks-1)
		}
		if err := b.Grow(t.Context(), 1, nil); err != nil {
			t.Fatal(err)
		}
		checkTable(t, b)
		s.Clear()
	}
}
