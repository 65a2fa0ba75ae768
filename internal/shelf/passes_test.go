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
			fives := make([]ID, 5*n)
			for i := range fives {
				fives[i] = ID(random.Uint32())
			}
			nines, plainNines := make([]ID, 9*n+1), make([]ID, 9*n+1)
			Nines(fives, blocks, nines)
			if ninesGeneric(fives, blocks, plainNines); !slices.Equal(nines, plainNines) {
				t.Errorf("%v: the nines of %d grids differ", instructions, n)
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

func TestClaimsAreMadeOnceAndReadOnceTold(t *testing.T) {
	defer func(chosen cpu.Level) { instructions = chosen }(instructions)
	for instructions = cpu.Generic; instructions <= cpu.Best(); instructions++ {
		s := &Shelf{Nodes: []Node{{}, {Note: Blank}, {Note: Pending}, {Note: MaxID - 1}, {Note: Blank}, {Note: Blank}}}
		ids, notes, open, claimed := []ID{4, 3, 2, 1, 0, 4, 1}, make([]ID, 7), make([]uint32, 7), make([]ID, 7)
		open = open[:s.Notes(ids, notes, open)]
		s.Nodes[2].SetNote(20) // another thread tells its claim
		claimed = claimed[:s.Claim(ids, open, claimed)]
		want := []Node{{}, {Note: Pending}, {Note: 20}, {Note: MaxID - 1}, {Note: Pending}, {Note: Blank}}
		if !slices.Equal(claimed, []ID{4, 1}) || !slices.Equal(s.Nodes, want) {
			t.Errorf("%v: claimed %v, and left the nodes %v", instructions, claimed, s.Nodes)
		}
		for _, told := range []struct {
			id   ID
			open int
		}{{2, 5}, {1, 4}, {4, 0}} {
			s.Nodes[told.id].SetNote(10 * told.id)
			if open = open[:s.Reread(ids, open, notes)]; len(open) != told.open {
				t.Errorf("%v: once %d is told, %v are open; want %d", instructions, told.id, open, told.open)
			}
		}
		if want := []ID{40, MaxID - 1, 20, 10, 0, 40, 10}; !slices.Equal(notes, want) {
			t.Errorf("%v: the notes are %v, want %v", instructions, notes, want)
		}
	}
}
