package arena

import (
	"sync/atomic"
	"unsafe"
)

// ReadAhead is a prefetch in plain Go. For each index it reads the word that lies
// so many strides past first. Only an index's low 32 bits count, and the stride is
// a multiple of four bytes.
//
// The compiler keeps an atomic load that is not used. The fewer instructions lie
// between two, the more are in flight, so the loop is unrolled and checks no bounds.
func ReadAhead[T any, Index ~uint32 | ~uint64](first *T, stride int, indexes []Index) {
	read := func(i Index) {
		atomic.LoadUint32((*uint32)(unsafe.Add(unsafe.Pointer(first), int(uint32(i))*stride)))
	}
	i := 0
	for ; i < len(indexes)-3; i += 4 {
		read(indexes[i])
		read(indexes[i+1])
		read(indexes[i+2])
		read(indexes[i+3])
	}
	for _, index := range indexes[i:] {
		read(index)
	}
}
