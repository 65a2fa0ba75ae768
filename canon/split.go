package canon

import (
	"context"
	"slices"
	"sync"

	"github.com/cespare/xxhash/v2"

	"github.com/hashlife/hashlife/internal/shelf"
)

// This file is rebuild for a table that has become four times as large, as is usual.
// It only saves time. Each row splits into four, side by side, and the first two bits of
// an entry's hint say which is its new home. So the table is read and written in order,
// and the shelf is not read at all, except for the few entries whose hint is zero.
// Those include all that have overflowed from an earlier row.

const splitPart = 1 << 10 // homes

// canSplit reports whether four times some homes nearly fill the table's memory,
// and have room for n squares.
func (t *table) canSplit(homes, n int) bool {
	return 4*homes <= t.homes && 4*homes >= t.homes-t.homes/128 && 4*homes*rowLoad >= n && homes*rowLoad >= 1<<(32-hintBits)
}

// split makes a table of the given homes four times as large, in place.
func (b *bucket) split(ctx context.Context, homes int, crew shelf.Crew) error {
	t, hints := &b.table, hintsFor(homes)
	if err := crew.Share(ctx, len(t.Items), pageRows, b.touchRows); err != nil {
		return err
	}
	var mu sync.Mutex
	var unhinted [][]ID
	// Each turn splits the last three quarters of what is left, onto rows that have been read.
	for end := homes; end > 0; {
		first := (end + 3) / 4
		if end <= splitPart {
			first = 0
		}
		err := crew.Share(ctx, end-first, splitPart, func(from, to int) {
			ids := t.splitRows(first+from, first+to, hints)
			mu.Lock()
			defer mu.Unlock()
			unhinted = append(unhinted, ids)
		})
		if end = first; err != nil {
			return err
		}
	}
	t.homes, t.hints = 4*homes, hintsFor(4*homes)
	return crew.Share(ctx, len(unhinted), 2, func(from, to int) {
		for _, ids := range unhinted[from:to] {
			b.reindex(ids, crew != nil && to-from < len(unhinted))
		}
	})
}

// splitRows splits a range of homes, from the last, and returns the IDs that it left out.
func (t *table) splitRows(from, to int, hints uint32) []ID {
	unhinted := make([]ID, 0, to-from)
	for home := to - 1; home >= from; home-- {
		old, rows := t.Items[1+home], (*[4]row)(t.Items[1+4*home:])
		*rows = [4]row{}
		for slot, entry := range &old.entries {
			if entry == 0 {
				break
			} else if hint := entry & hints; hint == 0 {
				unhinted = append(unhinted, ID(entry))
			} else {
				r := &rows[hint>>30]
				r.put++
				r.fill(r.put-1, old.tag(uint32(slot)), hint<<2|entry&^hints, false)
			}
		}
	}
	return unhinted
}

// reindex is index for scattered squares.
func (b *bucket) reindex(all []ID, shared bool) {
	var probes probes
	for ids := range slices.Chunk(all, passWidth) {
		b.Prefetch(ids)
		for i, id := range ids {
			if b.LeafBytes > 0 {
				probes[i] = b.table.probe(xxhash.Sum64(b.Leaf(id)))
			} else {
				probes[i] = b.table.probe(hashQuad(&b.Nodes[id].Quad))
			}
		}
		fetchGeneric(&b.table, probes[:len(ids)])
		for i, id := range ids {
			b.table.put(probes[i], id, shared)
		}
	}
}
