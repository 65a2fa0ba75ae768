package arena

import "unsafe"

const (
	// Smaller arrays stay on Go's heap, so a small job makes no system calls.
	smallestMapping = 32 << 10
	page            = 4 << 10
	hugePage        = 2 << 20
)

// An Array is a resizable array of a type that holds no pointers. The zero
// value is empty.
type Array[T any] struct {
	// Items is valid until the next Resize or Free.
	Items []T

	mapping []byte // nil while Items is on Go's heap
	size    int    // bytes counted in the budget
}

// Resize makes Items at least n long, and as much longer as fills its last
// page. Old items are kept, and those past the old length are zero. If there
// is no room it returns ErrFull and changes nothing.
func (a *Array[T]) Resize(b *Budget, n int) error {
	item := int(unsafe.Sizeof(*new(T)))
	size := b.rounded(n * item)
	if size == a.size {
		return nil
	}
	inPlace := canRemap && a.mapping != nil && size >= smallestMapping
	extra := size - a.size
	if !inPlace && extra > 0 {
		extra = size // the old and the new exist together for a moment
	}
	if int64(extra) > max(b.Left(), 0) {
		return ErrFull
	}

	next := Array[T]{size: size}
	var err error
	switch {
	case size < smallestMapping || onHeap:
		next.Items = make([]T, size/item)
	case inPlace:
		next.mapping, err = remap(a.mapping, size)
	default:
		next.mapping, err = newMapping(size)
	}
	if err != nil {
		return ErrFull
	}
	if next.mapping != nil {
		next.Items = unsafe.Slice((*T)(unsafe.Pointer(&next.mapping[0])), size/item)
	}
	if inPlace {
		b.Add(int64(-a.size))
	} else {
		copy(next.Items, a.Items)
		a.Free(b)
	}
	b.Add(int64(size))
	*a = next
	return nil
}

// Bytes returns what the array counts for in the budget.
func (a *Array[T]) Bytes() int { return a.size }

// Free empties the array and gives its memory back.
func (a *Array[T]) Free(b *Budget) {
	if a.mapping != nil {
		unmap(a.mapping)
	}
	b.Add(int64(-a.size))
	*a = Array[T]{}
}

// rounded returns the bytes that an array of the given size really occupies.
func (b *Budget) rounded(size int) int {
	switch {
	case size < smallestMapping:
		return size
	case size < hugePage || b.limit < 256*hugePage: // under a low ceiling, every page counts
		return (size + page - 1) &^ (page - 1)
	default:
		return (size + hugePage - 1) &^ (hugePage - 1)
	}
}
