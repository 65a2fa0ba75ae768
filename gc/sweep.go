// Package gc decides what is forgotten when memory runs short.
//
// A sweep marks what the roots lead to, from the largest squares down, and
// slides the survivors of each level together. So what it frees is whole pages,
// which any level can have next, and the survivors keep the order of their age.
// RESULTs and recent squares are kept too, as long as they leave room to work.
//
// Sliding gives squares new IDs. The sweep rewrites the roots in place, and
// any other ID that the caller still holds is meaningless afterwards. With its
// work in progress among the roots, a caller can sweep in the middle of a step.
package gc

import (
	"github.com/hashlife/hashlife/canon"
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

// A Report says what a sweep left.
type Report struct {
	Live        int64 // the bytes that the survivors need
	KeptResults bool
}

type sweep struct {
	squares, entries *canon.Store
	leaf, top        int
	roots            []Root
}

// Sweep frees what the roots do not need, and makes the table and its squares
// fit in about size bytes, spare room included. If the roots alone need more
// than that, they get what they need and no spare room. The crew may be nil.
//
// The stores are whole even if it returns an error, which is the crew's.
func Sweep(table *memo.Table, roots []Root, size int64, crew canon.Crew) (Report, error) {
	s := &sweep{roots: roots}
	s.squares, s.entries = table.Stores()
	s.leaf, s.top = s.squares.Levels()

	var c census
	var report Report
	for _, p := range policies {
		if p.results && size == 0 {
			continue
		}
		c = s.mark(p)
		if report = (Report{c.bytes, p.results}); c.bytes <= size*3/5 {
			break
		}
	}
	freed := s.compact(&c)
	c.renumber(roots)
	return report, refill(freed, size-report.Live, crew)
}

// A loss is how many squares a bucket has just lost.
type loss struct {
	bucket *canon.Bucket
	count  int
}

func (s *sweep) compact(c *census) (freed []loss) {
	compact := func(b *canon.Bucket, keep *marks, rewrite func(canon.Quad, uint32) (canon.Quad, uint32)) {
		before := b.Size()
		b.Compact(keep.all, rewrite)
		freed = append(freed, loss{b, before - b.Size()})
	}
	for level := s.top; level > s.leaf; level-- {
		here, below := &c.squares[level], &c.squares[level-1]
		compact(s.squares.Bucket(level), here, func(q canon.Quad, note uint32) (canon.Quad, uint32) {
			return below.rankQuad(q), below.rankNote(note)
		})
		compact(s.entries.Bucket(level), &c.entries[level], func(q canon.Quad, note uint32) (canon.Quad, uint32) {
			q[0] = here.rank(q[0])
			return q, below.rankNote(note)
		})
	}
	if s.top >= s.leaf {
		compact(s.squares.Bucket(s.leaf), &c.squares[s.leaf], nil)
	}
	return freed
}

func (c *census) renumber(roots []Root) {
	for _, root := range roots {
		squares := &c.squares[root.Level]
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
			root.Entries[i] = c.entries[root.Level].rank(id)
		}
	}
}

// refill deals out the spare bytes. A bucket's garbage shows how fast it fills,
// so if each gets room in proportion, all are full at about the same time.
func refill(freed []loss, spare int64, crew canon.Crew) error {
	var total int64
	for _, f := range freed {
		total += f.bucket.Cost(f.count)
	}
	for _, f := range freed {
		if spare <= 0 || f.count == 0 {
			continue
		}
		room := int(float64(f.count) * min(float64(spare)/float64(total), 4))
		err := f.bucket.Reserve(min(f.bucket.Size()+room, int(canon.MaxID)), crew)
		if err != nil && err != canon.ErrFull { // a full one will ask again when it is used
			return err
		}
	}
	return nil
}
