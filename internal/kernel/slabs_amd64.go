//go:build !purego

package kernel

// This file is lifeStepper for AVX-512, whose registers hold a slab of two bands.
// Its strips are 64 slabs high, so that a mask can stand in for the list of those due.

import (
	"github.com/hashlife/hashlife/canon"
	"github.com/hashlife/hashlife/internal/cpu"
)

const (
	slabRows  = 2 * bandRows
	halfSlabs = 32 / slabRows
)

type slabStepper struct {
	*strip
	marks *[64]uint8 // the assembly's scratch space
}

func (slabStepper) clone() stepper {
	l := slabStepper{newStrip(cpu.AVX512, 1), new([64]uint8)}
	l.room = 64 / halfSlabs
	return l
}

func (l slabStepper) step(dst, leaves []byte, blocks []canon.Quad, generations int, _ bool) {
	l.each(dst, blocks, func(norths []uint8) {
		var inner uint64 // all but the first and last slab of each stack
		for _, north := range norths {
			inner |= 0b01111110 << (halfSlabs * north % 64)
		}
		wanted := inner<<1 | inner>>1

		now, next := l.now[0].rows(), l.next[0].rows()
		prefetch(&leaves[0], planeBytes, l.ids(), 2*l.height)
		due := loadAVX512(now, next, l.marks, &leaves[0], l.ids(), l.height)
		for left := generations; left > 0; left -= 2 {
			if left-1 <= 16-slabRows {
				wanted = inner
			}
			if due &= wanted; due == 0 {
				break
			}
			lifeAVX512(next, now, due)
			if left > 2 {
				due = watchLifeAVX512(now, next, due, l.marks, centre(left-2))
			} else if left == 2 {
				lifeAVX512(now, next, due)
			}
		}
		if generations%2 == 1 {
			l.now, l.next = l.next, l.now
		}
	})
}
