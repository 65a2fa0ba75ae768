package arena

import (
	"sync/atomic"
	"unsafe"
)

// Touch makes the system provide the pages of some items, and changes none of them.
// It is for hash tables, which read a place before they write it. A fresh page that is read
// first takes two faults, and the second interrupts every other running thread.
// The items are aligned to four bytes.
func Touch[T any](items []T) {
	first, size := unsafe.Pointer(unsafe.SliceData(items)), len(items)*int(unsafe.Sizeof(*new(T)))
	for at := 0; at < size; at += page - int((uintptr(first)+uintptr(at))%uintptr(page)) {
		atomic.AddUint32((*uint32)(unsafe.Add(first, at)), 0)
	}
}
