package stream

import (
	"math/bits"
	"unsafe"

	"github.com/hashlife/hashlife/canon"
	"github.com/hashlife/hashlife/internal/arena"
)

// A cache has one place for each key, where the newest value wins. The zero key
// is never asked for.
type cache[K comparable, V any] struct{ arena.Array[entry[K, V]] }

type entry[K comparable, V any] struct {
	key   K
	value V
}

// at returns the place for a hash. It is valid until the cache grows.
func (c *cache[K, V]) at(hash uint32) *entry[K, V] {
	return &c.Items[hash&(1<<(bits.Len(uint(len(c.Items)))-1)-1)]
}

// mix hashes two squares and two more words.
func mix(a, b canon.ID, c, d uint32) uint32 {
	const first, second = 0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F
	hash := (uint64(a)|uint64(b)<<32)*first + (uint64(c)|uint64(d)<<32)*second
	return uint32((hash ^ hash>>32) * first >> 32)
}

// The caches are sized together, in units of one entry for a weave, two for
// surveys, and room for their bands.
const (
	unitBands  = 8
	unitBytes  = int(unsafe.Sizeof(entry[pair, canon.ID]{}) + 2*unsafe.Sizeof(entry[piece, finding]{}) + unitBands*unsafe.Sizeof(band{}))
	firstUnits = 64
	growth     = 4
	mostUnits  = 1 << 16 // larger caches miss less, but each look waits longer
)

// Cramped reports whether the caches have often missed, and could grow within so many bytes.
func (m *Mover) Cramped(bytes int64) bool {
	return m.misses > 2*max(m.units, m.refusedAt) && m.units < mostUnits && int64(growth*m.units*unitBytes) <= bytes
}

// Grow makes the caches larger, if the budget allows. It may be called while the
// Mover takes a breath. Entries stay where they were, and are true even if they are
// never found again.
func (m *Mover) Grow(b *arena.Budget) {
	units := growth * m.units
	if m.kept.Resize(b, unitBands*units) == nil && m.surveys.Resize(b, 2*units) == nil && m.woven.Resize(b, units) == nil {
		m.units = units
	} else {
		m.refusedAt = m.misses
	}
}

// Close gives the caches back to the budget. The Mover is of no more use.
func (m *Mover) Close(b *arena.Budget) {
	m.surveys.Free(b)
	m.kept.Free(b)
	m.woven.Free(b)
}
