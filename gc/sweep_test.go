package gc_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"testing"

	"github.com/hashlife/hashlife/canon"
	"github.com/hashlife/hashlife/gc"
	"github.com/hashlife/hashlife/internal/arena"
	"github.com/hashlife/hashlife/memo"
)

const leaf, top = 3, 7

// randomTable returns a table with n random squares on each level, each with
// a random RESULT.
func randomTable(n int) (*memo.Table, *canon.Store) {
	random, store := rand.New(rand.NewPCG(1, 2)), canon.NewStore(leaf, 8, 0)
	table, w := memo.New(store), store.NewWriter()
	for level := leaf; level <= top; level++ {
		if err := store.Bucket(level).Grow(2*n, nil); err != nil {
			log.Fatal(err)
		}
		var data []byte
		keys, ids, results := make([]canon.Quad, n), make([]canon.ID, n), make([]canon.ID, n)
		pick := func() canon.ID { return canon.ID(1 + random.IntN(n)) }
		for i := range n {
			data = binary.LittleEndian.AppendUint64(data, random.Uint64())
			keys[i], results[i] = canon.Quad{pick(), pick(), pick(), pick()}, pick()
		}
		if level == leaf {
			w.AddLeaves(data, ids)
		} else {
			w.Add(level, keys, ids)
			table.Sheet(level, memo.Full).Tell(ids, results)
		}
	}
	return table, store
}

// spell writes out all that a square holds.
func spell(store *canon.Store, level int, id canon.ID) (text string) {
	if level == leaf {
		return string(store.Bucket(level).Leaf(id))
	}
	for _, quarter := range store.Bucket(level).Quad(id) {
		text += spell(store, level-1, quarter)
	}
	return text
}

func result(table *memo.Table, level int, id canon.ID) (canon.ID, bool) {
	q := memo.Query{Squares: []canon.ID{id}}
	unknown := q.Claim(table.Sheet(level, memo.Full), nil)
	return q.Results[0], len(unknown) == 0
}

func ExampleSweep() {
	table, store := randomTable(1000)
	defer store.Clear()
	roots := []canon.ID{900}
	gc.Sweep(table, []gc.Root{{Level: leaf + 1, IDs: roots}}, 0, nil)
	fmt.Println("the root is now", roots[0], "and there are", store.Bucket(leaf).Size()-1, "leaves")
	// Output: the root is now 1 and there are 4 leaves
}

func TestASweepKeepsRootsAndKeepsResultsWhileThereIsRoom(t *testing.T) {
	for _, size := range []int64{0, 64 << 20} {
		table, store := randomTable(20000)
		defer store.Clear()
		plain, asked := []canon.ID{77}, []canon.ID{4321}
		future, _ := result(table, top, asked[0])
		want := spell(store, top, plain[0]) + spell(store, top-1, future)

		report := gc.Sweep(table, []gc.Root{{Level: top, IDs: plain}, {Level: top, Asked: asked}}, size, nil)
		future, known := result(table, top, asked[0])
		if !known || spell(store, top, plain[0])+spell(store, top-1, future) != want {
			t.Fatalf("size %d: the roots changed", size)
		}
		if _, kept := result(table, top, plain[0]); kept != (size > 0) || report.Needed == 0 || report.Needed > 100<<10 {
			t.Errorf("size %d: RESULT kept = %v, and the roots need %d bytes", size, kept, report.Needed)
		}
		if used := arena.BudgetOf(store).Used(); used > max(size, 2*report.Needed) {
			t.Errorf("size %d: %d bytes are still in use", size, used)
		}
		if id, ok := store.Bucket(top).Find(store.Bucket(top).Quad(plain[0])); !ok || id != plain[0] {
			t.Errorf("size %d: the root is found as %d, want %d", size, id, plain[0])
		}
	}
}

func TestASweepKeepsWhatWasWantedLatelyAndLeavesNoStaleIDs(t *testing.T) {
	table, store := randomTable(20000)
	defer store.Clear()
	gc.Sweep(table, nil, 64<<20, nil)
	b := store.Bucket(top)
	want := spell(store, top, 5)
	b.Touch([]canon.ID{5})
	gc.Sweep(table, nil, 200<<10, nil)
	if b.Size() != 2 || spell(store, top, 1) != want {
		t.Errorf("%d squares are left at the top, want just the one that was touched", b.Size()-1)
	}
	// IDs that a writer takes but never spends must read as empty.
	if err := b.Grow(1000, nil); err != nil {
		t.Fatal(err)
	}
	for id := canon.ID(2); id < 1000; id++ {
		if b.Quad(id) != (canon.Quad{}) || b.Note(id) != 0 {
			t.Fatalf("the free ID %d holds %v", id, b.Quad(id))
		}
	}
}

func TestASweepThatIsGivenUpChangesNothingAndPinsNothing(t *testing.T) {
	table, store := randomTable(1000)
	defer store.Clear()
	gc.Sweep(table, nil, 64<<20, nil)
	size, roots, calls, quit := store.Bucket(top).Size(), []canon.ID{7}, 0, errors.New("quit")
	report := gc.Sweep(table, []gc.Root{{Level: top, IDs: roots}}, 0, func(int, func(int)) error {
		if calls++; calls > 4 {
			return quit
		}
		return nil
	})
	if report.Err != quit || roots[0] != 7 || store.Bucket(top).Size() != size {
		t.Fatalf("report %+v, root %d, %d of %d squares", report, roots[0], store.Bucket(top).Size(), size)
	}
	if report := gc.Sweep(table, nil, 0, nil); report.Needed != 0 {
		t.Errorf("with no roots, %d bytes are needed", report.Needed)
	}
}

func BenchmarkSweep(b *testing.B) {
	const n = 1 << 19
	for b.Loop() {
		b.StopTimer()
		table, store := randomTable(n)
		roots := make([]canon.ID, 500)
		for i := range roots {
			roots[i] = canon.ID(i)
		}
		b.StartTimer()
		gc.Sweep(table, []gc.Root{{Level: top, IDs: roots}}, arena.BudgetOf(store).Used()/2, nil)
		store.Clear()
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n*(top-leaf+1)), "ns/square")
}
