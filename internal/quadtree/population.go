package quadtree

import (
	"math/big"
	"slices"

	"github.com/hashlife/hashlife/canon"
	"github.com/hashlife/hashlife/internal/arena"
)

// MaxCountLevel is the highest level whose population is sure to fit a uint64.
const MaxCountLevel = 31

// A total is the population of the pattern that Total last folded.
type total struct {
	of    Node // none, once IDs have changed
	cells *big.Int
}

// Total is Population for a whole pattern. Most runs count just one, so it folds the
// first. Later ones share most of their nodes, so their counts are cached.
func (f *Forest) Total(n Node) *big.Int {
	first := f.total.cells == nil && n.Level <= f.maxCachedLevel()
	if (first || f.uncached) && !n.Empty() && n != f.total.of {
		f.total = total{n, f.foldPopulation(n)}
	}
	if n == f.total.of {
		return f.total.cells
	}
	return f.Population(n)
}

func (f *Forest) foldPopulation(n Node) *big.Int {
	d := f.newFold(n)
	defer d.close()
	add := func(_ int, nw, ne, sw, se uint64) uint64 { return nw + ne + sw + se }
	small := foldBase(d, n, func(leaf []byte) uint64 { return uint64(f.Shape.Population(leaf)) }, add)
	level := d.base + 1
	for ; level <= min(n.Level, MaxCountLevel); level++ {
		small = foldLevel(d, level, 8, small, add)
	}
	large := newValues[*big.Int](d, level-1, bigCountBytes(64))
	for i, sum := range small {
		large[i] = new(big.Int).SetUint64(sum)
	}
	for bits := 64; level <= n.Level; level++ {
		large = foldLevel(d, level, bigCountBytes(bits), large, func(_ int, nw, ne, sw, se *big.Int) *big.Int { return sumOfFour(nw, ne, sw, se) })
		bits = slices.MaxFunc(large, (*big.Int).Cmp).BitLen()
	}
	return large[d.used[n.Level].Rank(n.ID)]
}

// bigCountBytes is about what a sum of the given length takes on Go's heap.
func bigCountBytes(bits int) int { return 72 + bits/8 }

// Population returns the number of live cells in a node. The caller must not
// change it.
func (f *Forest) Population(n Node) *big.Int {
	if n.Empty() {
		return noCells
	}
	if n.Level <= MaxCountLevel {
		return new(big.Int).SetUint64(f.Count(n))
	}
	if n.Level > f.maxCachedLevel() {
		return f.deepPopulation(n)
	}
	if q := f.Quad(n); skipsCache(n.Level, q) {
		return f.Population(Node{n.Level - 1, q[0] | q[1] | q[2] | q[3]})
	}
	sum, ok := f.bigCounts.Get(n.key())
	if ok {
		return sum
	}
	var parts [4]*big.Int
	for i, child := range f.Children(n) {
		parts[i] = f.Population(child)
	}
	sum = sumOfFour(parts[0], parts[1], parts[2], parts[3])
	f.bigCounts.reserve(f, bigCountBytes(sum.BitLen()))
	return f.bigCounts.put(f, n.key(), sum)
}

func sumOfFour(a, b, c, d *big.Int) *big.Int {
	words := max(len(a.Bits()), len(b.Bits()), len(c.Bits()), len(d.Bits()))
	sum := new(big.Int).SetBits(make([]big.Word, 0, words+2)) // so that adding never moves it
	return sum.Add(a, b).Add(sum, c).Add(sum, d)
}

var noCells = new(big.Int)

// maxCachedLevel limits a cache that would grow with the square of the depth. It rises with
// each count above it, so a series that doubles its generation soon counts only its new nodes.
func (f *Forest) maxCachedLevel() int { return 2048 + 2*f.deepCounts }

// deepPopulation goes down a level at a time, and holds only how often each
// node of that level occurs.
func (f *Forest) deepPopulation(n Node) *big.Int {
	times, below := map[canon.ID]*big.Int{n.ID: big.NewInt(1)}, map[canon.ID]*big.Int{}
	var unused []*big.Int
	cached := f.maxCachedLevel()
	f.deepCounts++
	for level := n.Level; level > cached; level-- {
		f.poll()
		for id, k := range times {
			for _, child := range f.Quad(Node{level, id}) {
				switch sum := below[child]; {
				case child == 0:
				case sum != nil:
					sum.Add(sum, k)
				case len(unused) > 0:
					below[child], unused = unused[len(unused)-1].Set(k), unused[:len(unused)-1]
				default:
					below[child] = new(big.Int).Set(k)
				}
			}
			unused = append(unused, k)
		}
		clear(times)
		times, below = below, times
	}
	sum := new(big.Int)
	for id, k := range times {
		sum.Add(sum, k.Mul(k, f.Population(Node{cached, id})))
	}
	return sum
}

// skipsCache reports whether a node's count is left out of the cache for having only one
// child that is not empty. Sparse patterns are mostly such nodes. Those of every eighth
// level are cached, so that no chain of them is walked for long.
func skipsCache(level int, q canon.Quad) bool {
	return min(q[0], 1)+min(q[1], 1)+min(q[2], 1)+min(q[3], 1) == 1 && level%8 != 0
}

// counts is the cached populations up to MaxCountLevel, and the lists for finding more, by level.
type counts struct {
	tables [MaxCountLevel + 1]countTable
	lists  [MaxCountLevel + 1]countLists
	reservation
}

// countLists is the batch being counted at one level.
type countLists struct {
	ids    []canon.ID // the nodes to count
	sums   []uint64   // their populations
	places []int      // where each is cached, or -1
	misses []int      // the indexes of those that have to be counted from their children
}

// maxCheapLevel is the highest level whose nodes are quick enough to count at every use.
const maxCheapLevel = 8

// Count is Population for a node of at most MaxCountLevel.
func (f *Forest) Count(n Node) uint64 {
	if n.Empty() {
		return 0
	}
	if f.counts == nil {
		f.counts = new(counts)
	}
	l := &f.counts.lists[n.Level]
	l.ids = append(l.ids[:0], n.ID)
	return f.countList(n.Level)[0]
}

// countList counts the listed nodes of a level. It goes down with a batch at
// a time, so that their waits for memory overlap.
func (f *Forest) countList(level int) []uint64 {
	const batch = 64
	l := &f.counts.lists[level]
	l.sums = arena.Resized(l.sums, len(l.ids))
	bucket := f.Store.Bucket(level)
	bucket.Prefetch(l.ids)
	if level == f.Shape.Level {
		for i, id := range l.ids {
			l.sums[i] = 0
			if id != 0 {
				l.sums[i] = uint64(f.Shape.Population(bucket.UnsafeLeaf(id)))
			}
		}
		return l.sums
	}
	f.findMisses(level)
	counts := f.counts.tables[level].counts
	for misses := range slices.Chunk(l.misses, batch) {
		below := &f.counts.lists[level-1]
		below.ids = below.ids[:0]
		for _, i := range misses {
			below.ids = append(below.ids, bucket.UnsafeNodes()[l.ids[i]].Children[:]...)
		}
		sums := f.countList(level - 1)
		for j, i := range misses {
			l.sums[i] = sums[4*j] + sums[4*j+1] + sums[4*j+2] + sums[4*j+3]
			if l.places[i] >= 0 {
				counts[l.places[i]] = l.sums[i]
			}
		}
	}
	for i, place := range l.places {
		if place >= 0 {
			l.sums[i] = counts[place]
		}
	}
	return l.sums
}

// findMisses gives the listed nodes their places in the cache, and lists those that are new there.
func (f *Forest) findMisses(level int) {
	t, l, bucket := f.counts, &f.counts.lists[level], f.Store.Bucket(level)
	f.poll()
	l.places, l.misses = arena.Resized(l.places, len(l.ids)), l.misses[:0]
	for i, id := range l.ids {
		l.sums[i], l.places[i] = 0, -1
		switch {
		case id == 0:
			continue
		case level == f.Shape.Level+1 || skipsCache(level, bucket.Children(id)): // quicker to count than to look up
		case level <= maxCheapLevel && f.Budget().Left() < countEntryBytes:
		default:
			place, isNew := t.tables[level].find(id)
			l.places[i] = place
			if !isNew {
				continue
			}
			t.reserve(f, countEntryBytes)
		}
		l.misses = append(l.misses, i)
	}
}
