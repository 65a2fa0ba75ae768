package quadtree

import (
	"unsafe"

	"github.com/hashlife/hashlife/memo"
)

// A reservation is bytes of Go's heap that count against the memory ceiling.
type reservation struct{ bytes int64 }

// reserve aborts to Try if the bytes do not fit. Outside Try it cannot fail, and may pass the ceiling.
func (r *reservation) reserve(f *Forest, bytes int) {
	if f.trying {
		must(f.Budget().Take(int64(bytes)))
	} else {
		f.Budget().Add(int64(bytes))
	}
	r.bytes += int64(bytes)
}

// release gives all the bytes back. Nothing may refer to that memory any more.
func (r *reservation) release(f *Forest) {
	f.Budget().ReleaseHeap(r.bytes)
	r.bytes = 0
}

func sizeOf[T any]() int { return int(unsafe.Sizeof(*new(T))) }

// mapEntryBytes is the most that an entry takes in a Go map: three times its
// size, when the map's tables have just been split.
func mapEntryBytes[K, V any]() int { return 3 * (sizeOf[K]() + sizeOf[V]()) }

// A cache is a map that counts against the memory ceiling.
type cache[K comparable, V any] struct {
	memo.Cache[K, V]
	reservation
}

// put stores a value, and returns it.
func (c *cache[K, V]) put(f *Forest, key K, value V) V {
	f.poll()
	c.reserve(f, mapEntryBytes[K, V]())
	c.Put(key, value)
	return value
}

func (c *cache[K, V]) clear(f *Forest) {
	c.Clear()
	c.release(f)
}

// clearCaches drops all that is cached by ID.
func (f *Forest) clearCaches() {
	if f.counts != nil {
		reserved := f.counts.reservation
		f.counts = nil
		reserved.release(f)
	}
	f.total.of = Node{}
	f.bigCounts.clear(f)
	f.edges.clear(f)
	f.roundedCounts.clear(f)
	f.commonStates.clear(f)
	f.digests.clear(f)
}
