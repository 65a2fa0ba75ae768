package canon

// A writer adds squares to a store on behalf of one goroutine. See shelf.Writer.
type writer struct {
	probes probes
	misses indexes

	levels         *levels
	leases         []lease // by level
	shared         bool
	lookups, added uint64
}

// A lease is a range of IDs that one writer may spend without asking anyone.
type lease struct {
	next, end ID // the assembly relies on their places
	epoch     int
}

func (w *writer) Share(shared bool)               { w.shared = shared }
func (w *writer) Counts() (lookups, added uint64) { return w.lookups, w.added }

func (w *writer) Add(level int, keys []Quad, ids []ID) bool {
	b, l := w.open(level)
	if b.Capacity == 0 {
		return len(keys) == 0
	}
	for len(keys) > 0 {
		n := min(len(keys), passWidth)
		aim(&b.table, keys[:n], &w.probes)
		match(b, w.probes[:n], ids[:n])
		misses := w.misses[:check(b.Nodes, keys[:n], ids[:n], &w.misses)]
		if len(misses) > 0 && !w.insert(b, l, quadBytes(keys), ids, misses) {
			return false
		}
		w.lookups += uint64(n)
		keys, ids = keys[n:], ids[n:]
	}
	return true
}

func (w *writer) AddLeaves(data []byte, ids []ID) bool {
	b, l := w.open(w.levels.leafLevel)
	if b.Capacity == 0 {
		return len(data) == 0
	}
	for len(data) > 0 {
		n := min(len(data)/b.LeafBytes, passWidth)
		b.aimLeaves(data, w.probes[:n])
		match(b, w.probes[:n], ids[:n])
		misses := w.misses[:checkLeaves(b, data, ids[:n], &w.misses)]
		if len(misses) > 0 && !w.insert(b, l, data, ids, misses) {
			return false
		}
		w.lookups += uint64(n)
		data, ids = data[n*b.LeafBytes:], ids[n:]
	}
	return true
}

// insert finds or adds the keys that missed, searching on from their probes. It
// reports false if there is no room.
func (w *writer) insert(b *bucket, l *lease, keys []byte, ids []ID, misses []uint8) bool {
	for len(misses) > 0 {
		first := l.next
		misses = misses[:fill(b, l, keys, ids, &w.probes, misses, w.shared)]
		w.added += uint64(l.next - first)
		for _, i := range misses {
			if ids[i] != 0 { // the slot is another square's
				w.probes[i] = b.table.onward(w.probes[i])
			} else if l.next == l.end && !b.renew(l, len(misses)) {
				return false
			}
		}
	}
	return true
}

func (w *writer) open(level int) (*bucket, *lease) {
	for level >= len(w.leases) {
		w.leases = append(w.leases, lease{})
	}
	b, l := w.levels.bucket(level), &w.leases[level]
	if l.epoch != b.Epoch {
		*l = lease{epoch: b.Epoch}
	}
	return b, l
}

// renew hands a writer more IDs, if any are left. Leases grow with the bucket
// and with what is wanted, so writers seldom meet here and small buckets waste little.
func (b *bucket) renew(l *lease, wanted int) bool {
	for {
		size := b.Taken.Load()
		end := min(size+1+min(size/256+min(int64(wanted-1), size/8), 1024), int64(b.Capacity))
		if end <= size {
			return false
		}
		if b.Taken.CompareAndSwap(size, end) {
			l.next, l.end = ID(size), ID(end)
			return true
		}
	}
}
