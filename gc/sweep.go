// Package gc decides what is forgotten when memory runs short.
//
// A sweep marks what the roots lead to, from the largest squares down. While
// there is room it also marks the squares that were wanted most lately, and
// their RESULTs. Then it slides the survivors of each level together, so what it
// frees is whole pages, which any level can have next.
//
// Sliding gives squares new IDs. The sweep rewrites the roots in place, and
// any other ID that the caller still holds is meaningless afterwards. With its
// work in progress among the roots, a caller can sweep in the middle of a step.
package gc

import (
	"github.com/hashlife/hashlife/canon"
	"github.com/hashlife/hashlife/internal/arena"
	"github.com/hashlife/hashlife/memo"
)

// A Root is some IDs of one level that must survive. No two roots may share
// memory, or it would be renumbered twice.
type Root struct {
	Level   int
	IDs     []canon.ID   // squares; values from canon.MaxID up are passed over
	Quads   []canon.Quad // squares, four at a time
	Asked   []canon.ID   // squares that keep their RESULT of the full step
	Entries []canon.ID   // entries of shorter steps, which keep their RESULT
}

// A Report says what a sweep found.
type Report struct {
	Room   int64 // the bytes that it was to fit the table and its squares in
	Needed int64 // those that the roots alone need
	Err    error // the crew's, if it gave up in time for the sweep to change nothing
}

// The shares of the room that the roots leave.
const (
	keptShare  = 0.55 // goes to the squares most worth keeping
	dealtShare = 0.75 // of the rest is dealt out at once; buckets may ask for the remainder
)

// A pile is a bucket that is being swept.
type pile struct {
	*canon.Bucket
	worths []uint8
	marks
	garbage int
}

// A level is the squares of one size, and the entries about them.
type level struct{ squares, entries pile }

// Sweep frees squares and RESULTs until all that draws on the table's memory
// ceiling fits in about size bytes, with room to go on working. If the roots
// alone need more than that, they get just what they need. The crew may be nil.
func Sweep(table *memo.Table, roots []Root, size int64, crew canon.Crew) Report {
	squares, entries := table.Stores()
	leaf, top := squares.Levels()
	levels := make([]level, top+1)
	var piles []*pile
	for k := leaf; k <= top; k++ {
		l := &levels[k]
		l.squares.Bucket, l.entries.Bucket = squares.Bucket(k), entries.Bucket(k)
		l.squares.worths, l.entries.worths = l.squares.Recency(), l.entries.Recency()
		piles = append(piles, &l.squares, &l.entries)
	}
	room := size - (arena.BudgetOf(squares).Used() - squares.Bytes() - entries.Bytes())
	if top < leaf {
		return Report{Room: room}
	}

	if err := appraise(levels[leaf:], leaf, roots, crew); err != nil {
		return Report{Room: room, Err: err}
	}
	least, needed, kept := cutOff(piles, room)
	finish(crew, len(piles), func(i int) { piles[i].marks = newMarks(piles[i].worths, least) })
	finish(crew, top+1-leaf, func(i int) { compact(levels[leaf:], i) })
	renumber(levels, roots)
	refill(piles, int64(float64(room-kept)*dealtShare))
	return Report{Room: room, Needed: needed}
}

// finish runs tasks on the crew, and itself runs any that the crew gives up on.
func finish(crew canon.Crew, n int, task func(int)) {
	done := make([]bool, n)
	if crew != nil && crew(n, func(i int) { task(i); done[i] = true }) == nil {
		return
	}
	for i := range n {
		if !done[i] {
			task(i)
		}
	}
}

// compact slides the survivors of one level together. The first is the leaves.
func compact(levels []level, i int) {
	here, below := &levels[i], &levels[max(i-1, 0)].squares
	here.squares.compact(func(q canon.Quad, note uint32) (canon.Quad, uint32) {
		return below.rankQuad(q), below.rankNote(note)
	})
	here.entries.compact(func(q canon.Quad, note uint32) (canon.Quad, uint32) {
		q[0] = here.squares.rank(q[0])
		return q, below.rankNote(note)
	})
}

func (p *pile) compact(rewrite func(canon.Quad, uint32) (canon.Quad, uint32)) {
	before := p.Size()
	p.Compact(p.all, rewrite)
	p.garbage = before - p.Size()
}

func renumber(levels []level, roots []Root) {
	for _, root := range roots {
		squares := &levels[root.Level].squares
		for i, q := range root.Quads {
			root.Quads[i] = squares.rankQuad(q)
		}
		for i, id := range root.IDs {
			root.IDs[i] = canon.ID(squares.rankNote(uint32(id)))
		}
		for i, id := range root.Asked {
			root.Asked[i] = squares.rank(id)
		}
		for i, id := range root.Entries {
			root.Entries[i] = levels[root.Level].entries.rank(id)
		}
	}
}

// refill deals out spare bytes. A bucket's garbage shows how fast it fills, so
// if each gets room in proportion, all are full at about the same time.
func refill(piles []*pile, spare int64) {
	total := int64(1)
	for _, p := range piles {
		total += p.Cost(p.garbage)
	}
	scale := min(max(float64(spare)/float64(total), 0), 2)
	resize := func(p *pile) error {
		return p.Resize(min(p.Size()+int(float64(p.garbage)*scale), int(canon.MaxID)))
	}
	var refused []*pile
	for _, p := range piles {
		if resize(p) != nil {
			refused = append(refused, p)
		}
	}
	for _, p := range refused { // others have shrunk since
		_ = resize(p) // if there is still no room, it will ask when it is used
	}
}
