//go:build race

package arena

// The race detector sees only Go's own heap.
const onHeap = true
