package canon

import (
	"math/bits"
	"unsafe"

	"github.com/cespare/xxhash/v2"
)

func north(q *Quad) uint64 { return uint64(q[0]) | uint64(q[1])<<32 }
func south(q *Quad) uint64 { return uint64(q[2]) | uint64(q[3])<<32 }

// hashLeavesGeneric hashes leaves that lie one after another in data.
func hashLeavesGeneric(data []byte, size int, hashes []uint64) {
	for i := range hashes {
		hashes[i] = xxhash.Sum64(data[i*size:][:size])
	}
}

// hashQuad is XXH64 for exactly 16 bytes: the quad's IDs, little-endian. The
// library's general version costs several times as much for so short a key.
func hashQuad(q *Quad) uint64 { return avalanche(absorb(absorb(quadSeed, north(q)), south(q))) }

const (
	prime1   = 0x9E3779B185EBCA87
	prime2   = 0xC2B2AE3D27D4EB4F
	prime3   = 0x165667B19E3779F9
	prime4   = 0x85EBCA77C2B2AE63
	prime5   = 0x27D4EB2F165667C5
	quadSeed = prime5 + uint64(unsafe.Sizeof(Quad{}))
)

func absorb(h, word uint64) uint64 {
	return bits.RotateLeft64(h^bits.RotateLeft64(word*prime2, 31)*prime1, 27)*prime1 + prime4
}

func avalanche(h uint64) uint64 {
	h = (h ^ h>>33) * prime2
	h = (h ^ h>>29) * prime3
	return h ^ h>>32
}
