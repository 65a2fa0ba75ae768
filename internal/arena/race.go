//go:build race

package arena

// The race detector sees only Go's own heap. Budgets go on as if large arrays grew
// in place, so that the same jobs fit.
const onHeap = true
