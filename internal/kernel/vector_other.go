//go:build !amd64 || purego

package kernel

import (
	"github.com/hashlife/hashlife/canon"
	"github.com/hashlife/hashlife/internal/cpu"
)

func newLife(cpu.Level) stepper { return lifeGeneric{} }

func prefetchFirst([]byte, int, []canon.Quad, int) {}

func start(_ cpu.Level, now, next *block, plane []byte, stride int, q *canon.Quad, columns uint64) uint64 {
	return startGeneric(now, next, plane, stride, q, columns)
}

func (g *group) send(_ cpu.Level, to *port, bands []uint32) { g.sendGeneric(to, bands) }

func (g *group) receive(_ cpu.Level, from *port, bands []uint32, columns uint64, changed *[groupBlocks]uint64) {
	g.receiveGeneric(from, bands, columns, changed)
}

func runGates(_ cpu.Level, board []uint64, gates []gate) { gatesGeneric(board, gates) }
