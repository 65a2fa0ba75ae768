package memo

// A Cache remembers values that were costly to work out. It never evicts an
// entry by itself: its owner knows when entries go stale, and calls Clear.
//
// The zero Cache is empty and ready. Like a map, it may be read by several
// goroutines at once only while none writes.
type Cache[K comparable, V any] struct {
	entries map[K]V
}

// Get returns the value remembered for key, and whether there is one.
func (c *Cache[K, V]) Get(key K) (V, bool) {
	value, ok := c.entries[key]
	return value, ok
}

// Put remembers value for key, in place of any earlier one.
func (c *Cache[K, V]) Put(key K, value V) {
	if c.entries == nil {
		c.entries = make(map[K]V)
	}
	c.entries[key] = value
}

// Len returns the number of entries.
func (c *Cache[K, V]) Len() int { return len(c.entries) }

// Clear forgets every entry and gives up the memory they took.
func (c *Cache[K, V]) Clear() { c.entries = nil }
