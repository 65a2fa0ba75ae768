package shelf

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hashlife/hashlife/internal/cpu"
)

func TestTheFastPassesAgreeWithThePlainOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	s := &Shelf{Nodes: make([]Node, 1000)}
	pick := func() Quad {
		return Quad{ID(random.IntN(1000)), ID(random.IntN(1000)), ID(random.IntN(1000)), ID(random.IntN(1000))}
	}
	for i := range s.Nodes {
		s.Nodes[i] = Node{pick(), ID(random.Uint32())}
	}
	defer func(chosen cpu.Level) { instructions = chosen }(instructions)
	for instructions = cpu.Generic; instructions <= cpu.Best(); instructions++ {
		for n := range 40 {
			blocks, ids := make([]Quad, n), make([]ID, n)
			for i := range n {
				blocks[i], ids[i] = pick(), pick()[0]
			}
			fastKeys, plainKeys := make([]Quad, 5*n+1), make([]Quad, 5*n+1) // with one that must stay empty
			s.Overlaps(blocks, fastKeys)
			if s.overlapsGeneric(blocks, plainKeys); !slices.Equal(fastKeys, plainKeys) {
				t.Errorf("%v: the overlaps of %d blocks differ", instructions, n)
			}
			nines := make([]ID, 9*n)
			for i := range nines {
				nines[i] = ID(random.Uint32())
			}
			fastKeys, plainKeys = make([]Quad, 4*n+1), make([]Quad, 4*n+1)
			Fours(nines, fastKeys)
			if foursGeneric(nines, plainKeys); !slices.Equal(fastKeys, plainKeys) {
				t.Errorf("%v: the fours of %d grids differ", instructions, n)
			}
			fastNotes, plainNotes := make([]ID, n+1), make([]ID, n+1)
			fast, plain := make([]uint32, n), make([]uint32, n)
			fast, plain = fast[:s.Notes(ids, fastNotes, fast)], plain[:s.notesGeneric(ids, plainNotes, plain)]
			if !slices.Equal(fastNotes, plainNotes) || !slices.Equal(fast, plain) {
				t.Errorf("%v: the notes of %d squares differ", instructions, n)
			}
		}
	}
}
