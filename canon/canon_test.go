package canon

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/cespare/xxhash/v2"

	"github.com/hashlife/hashlife/internal/arena"
)

const leafLevel, leafBytes, level = 3, 16, 4

func randomQuads(random *rand.Rand, n int, below uint32) []Quad {
	keys := make([]Quad, n)
	for i := range keys {
		for j := range keys[i] {
			keys[i][j] = ID(random.Uint32N(below))
		}
	}
	return keys
}

func asBytes(keys ...Quad) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, keys)
	return data
}

// add grows the bucket as often as it takes.
func add(t testing.TB, w *Writer, keys []Quad) []ID {
	ids := make([]ID, len(keys))
	for !w.Add(level, keys, ids) {
		if err := w.store.Bucket(level).Grow(len(keys), nil); err != nil {
			t.Fatal(err)
		}
	}
	return ids
}

func TestTheHashOfAQuadIsTheLibrarysXXH64(t *testing.T) {
	for _, q := range randomQuads(rand.New(rand.NewPCG(1, 1)), 10000, 1<<31) {
		if got, want := hashQuad(&q), xxhash.Sum64(asBytes(q)); got != want {
			t.Fatalf("hashQuad(%v) = %x, want %x", q, got, want)
		}
	}
}

func TestTheFastPassesAgreeWithThePlainOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	s := NewStore(leafLevel, leafBytes, 0)
	defer s.Clear()
	w, b := s.NewWriter(), s.Bucket(level)
	for range 200 {
		add(t, w, randomQuads(random, 50, 12))
		keys := randomQuads(random, passWidth, 12)
		keys[random.IntN(len(keys))] = Quad{}
		var fast, plain Writer
		var fastIDs, plainIDs [passWidth]ID

		n := sift(keys, fastIDs[:], &fast.keys, &fast.origins)
		hashQuads(&b.table, &fast.keys[0], 16, fast.hashes[:n])
		match(b, fast.hashes[:n], fast.places[:n], fast.ids[:n])
		fastMisses := check(b.nodes, fast.keys[:n], fast.ids[:n], &fast.origins, fastIDs[:], &fast.misses)

		n = siftGeneric(keys, plainIDs[:], &plain.keys, &plain.origins)
		hashQuadsGeneric(&plain.keys[0], 16, plain.hashes[:n])
		matchGeneric(b, plain.hashes[:n], plain.places[:n], plain.ids[:n])
		plainMisses := checkGeneric(b.nodes, plain.keys[:n], plain.ids[:n], &plain.origins, plainIDs[:], &plain.misses)

		if !reflect.DeepEqual(&fast, &plain) || fastIDs != plainIDs || fastMisses != plainMisses {
			t.Fatalf("the passes disagree on a bucket of %d", b.Size())
		}
	}
}

func TestEqualSquaresAndOnlyThoseShareAnID(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	s := NewStore(leafLevel, leafBytes, 0)
	defer s.Clear()
	w, nodes, leaves := s.NewWriter(), s.Bucket(level), s.Bucket(leafLevel)
	model := map[Quad]ID{{}: 0}
	for round := range 300 {
		keys := randomQuads(random, random.IntN(600), uint32(2+round/8))
		for _, key := range keys {
			want, known := model[key]
			if got, found := nodes.Find(key); got != want || found != known {
				t.Fatalf("Find(%v) = %d, %v; want %d, %v", key, got, found, want, known)
			}
		}
		ids, leafIDs := add(t, w, keys), make([]ID, len(keys))
		for !w.AddLeaves(asBytes(keys...), leafIDs) {
			if err := leaves.Grow(len(keys), nil); err != nil {
				t.Fatal(err)
			}
		}
		for i, key := range keys {
			if want, known := model[key]; known && ids[i] != want || nodes.Quad(ids[i]) != key {
				t.Fatalf("%v got ID %d, which holds %v; it had %d", key, ids[i], nodes.Quad(ids[i]), want)
			}
			if leafIDs[i] != ids[i] || !bytes.Equal(leaves.Leaf(leafIDs[i]), asBytes(key)) {
				t.Fatalf("%v as a leaf got ID %d, want %d", key, leafIDs[i], ids[i])
			}
			model[key] = ids[i]
		}
	}
	if got, want := w.Added, 2*uint64(len(model)-1); got != want {
		t.Errorf("added %d squares, want %d", got, want)
	}
	if s.Clear(); nodes.Size() != 1 || arena.BudgetOf(s).Used() != 0 {
		t.Errorf("Clear left %d squares and %d bytes", nodes.Size(), arena.BudgetOf(s).Used())
	}
}

func TestConcurrentWritersAgreeOnEveryID(t *testing.T) {
	keys := randomQuads(rand.New(rand.NewPCG(4, 4)), 50000, 20)
	s := NewStore(leafLevel, leafBytes, 0)
	defer s.Clear()
	if err := s.Bucket(level).Grow(2*len(keys), nil); err != nil {
		t.Fatal(err)
	}
	var ids [4][]ID
	var group sync.WaitGroup
	for i := range ids {
		w := s.NewWriter()
		w.Shared, ids[i] = true, make([]ID, len(keys))
		group.Go(func() {
			if !w.Add(level, keys, ids[i]) {
				t.Error("a reserved bucket filled up")
			}
		})
	}
	group.Wait()
	for i := range ids[1:] {
		if !slices.Equal(ids[i], ids[i+1]) {
			t.Fatalf("writers %d and %d disagree", i, i+1)
		}
	}
}

func TestAStoreStopsAtItsCeilingAndKeepsWhatItHas(t *testing.T) {
	const limit = 1 << 20
	s := NewStore(leafLevel, leafBytes, limit)
	defer s.Clear()
	w, b := s.NewWriter(), s.Bucket(level)
	var err error
	for next, id := ID(1), []ID{0}; err == nil; {
		if w.Add(level, []Quad{{next}}, id) {
			next++
		} else {
			err = b.Grow(1, nil)
		}
	}
	if peak := arena.BudgetOf(s).Peak(); !errors.Is(err, ErrFull) || peak > limit || peak < limit*3/4 {
		t.Errorf("stopped with %v at %d bytes, want ErrFull a little under %d", err, peak, limit)
	}
	if id, ok := b.Find(Quad{1000}); !ok || b.Quad(id) != (Quad{1000}) {
		t.Error("a square was lost")
	}
}

func TestALevelOutOfIDsIsFull(t *testing.T) {
	b := NewStore(leafLevel, leafBytes, 0).Bucket(level)
	b.size.Store(int64(MaxID))
	if err := b.Grow(1, nil); !errors.Is(err, ErrFull) {
		t.Errorf("Grow = %v, want ErrFull", err)
	}
}

func TestAnAbandonedGrowthLosesNothing(t *testing.T) {
	s := NewStore(leafLevel, leafBytes, 0)
	defer s.Clear()
	w, keys := s.NewWriter(), randomQuads(rand.New(rand.NewPCG(5, 5)), 100000, 1000)
	want, quit := add(t, w, keys), errors.New("quit")
	if err := s.Bucket(level).Grow(1<<20, func(_ int, task func(int)) error { task(0); return quit }); err != quit {
		t.Fatalf("Grow = %v, want the crew's error", err)
	}
	if !slices.Equal(add(t, w, keys), want) {
		t.Error("IDs changed")
	}
}

func BenchmarkIntern(b *testing.B) {
	for _, n := range []int{1 << 12, 1 << 22} {
		keys := randomQuads(rand.New(rand.NewPCG(6, 6)), n, 1<<30)
		for _, known := range []bool{true, false} {
			b.Run(fmt.Sprintf("squares=%d/known=%v", n, known), func(b *testing.B) {
				s := NewStore(leafLevel, leafBytes, 0)
				defer s.Clear()
				w := s.NewWriter()
				add(b, w, keys)
				rand.New(rand.NewPCG(7, 7)).Shuffle(n, func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
				for b.Loop() {
					if !known {
						s.Clear()
					}
					for batch := range slices.Chunk(keys, 512) {
						add(b, w, batch)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/square")
			})
		}
	}
}
