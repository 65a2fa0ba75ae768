//go:build !amd64 || purego

package kernel

import (
	"github.com/hashlife/hashlife/canon"
	"github.com/hashlife/hashlife/internal/cpu"
)

func newLife(cpu.Level) stepper { return lifeGeneric{} }

func prefetchFirst([]byte, int, []canon.Quad, int) {}

func (s *sheet) gather(_ cpu.Level, plane []byte, stride int, blocks []canon.Quad) {
	s.gatherGeneric(plane, stride, blocks)
}

func (s *sheet) scatter(_ cpu.Level, plane []byte, stride, blocks int) {
	s.scatterGeneric(plane, stride, blocks)
}

func runGates(_ cpu.Level, board []uint64, gates []gate) { gatesGeneric(board, gates) }
