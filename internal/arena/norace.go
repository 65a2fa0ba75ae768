//go:build !race

package arena

const onHeap = false
