//go:build !purego

package ranged

import (
	"bytes"
	"math/bits"
	"sync"
	"unsafe"

	"github.com/hashlife/hashlife/internal/cpu"
)

// raw returns a block's first byte, and its stride in bytes.
func (b block[T]) raw() (*byte, int) {
	return (*byte)(unsafe.Pointer(&b.cells[0])), b.stride * int(unsafe.Sizeof(T(0)))
}

// columnMask ends in a vector of zeros. From w bytes before those, it is the mask of a row's cells.
var columnMask = sync.OnceValue(func() []byte { return append(bytes.Repeat([]byte{0xff}, maxSide), make([]byte, vector)...) })

func loopsAt[T total](level cpu.Level) loops[T] {
	if level == cpu.Generic {
		return genericLoops[T]()
	}
	kind := bits.TrailingZeros(uint(unsafe.Sizeof(T(0))))
	weigh := [...]func(*byte, int, *byte, int, int, int, uint32){weigh8, weigh16, weigh32}[kind]
	sumRows := [...]func(*byte, int, int, int){sumRows8, sumRows16, sumRows32}[kind]
	judge := [...]func(*byte, int, *byte, int, int, int, uint32, uint32, uint32){judge8, judge16, judge32}[kind]
	binary := func(loops ...func(*byte, int, *byte, int, *byte, int, int, int)) func(dst, a, b block[T], w, h int) {
		loop := loops[kind]
		return func(dst, a, b block[T], w, h int) {
			d, dStride := dst.raw()
			x, xStride := a.raw()
			y, yStride := b.raw()
			loop(d, dStride, x, xStride, y, yStride, w, h)
		}
	}
	return loops[T]{
		add: binary(add8, add16, add32), subtract: binary(subtract8, subtract16, subtract32),
		weigh: func(dst block[T], cells block[byte], w, h int, down bool) {
			keep, rows := uint32(0), h
			if down {
				keep = ^keep
			}
			if w > 4*vector { // it goes down the columns, so the rows must stay in the first cache
				rows = 8
			}
			for y := 0; y < h; y += rows {
				d, stride := dst.at(0, y).raw()
				weigh(d, stride, &cells.cells[y*cells.stride], cells.stride, w, min(rows, h-y), keep)
			}
		},
		sumRows: func(b block[T], w, h int) {
			first, stride := b.raw()
			sumRows(first, stride, w, h)
		},
		judge: func(verdicts block[byte], totals block[T], w, h int, low, span T, bit byte) {
			t, stride := totals.raw()
			judge(&verdicts.cells[0], verdicts.stride, t, stride, w, h, uint32(low), uint32(span), uint32(bit))
		},
		update: func(next, now, verdicts block[byte], w, h int, last byte, marks []mask) {
			update8(&next.cells[0], next.stride, &now.cells[0], now.stride, &verdicts.cells[0], verdicts.stride,
				&columnMask()[maxSide-w], 0, w, h, uint32(last), (*uint32)(unsafe.Pointer(&marks[0])))
		},
	}
}
