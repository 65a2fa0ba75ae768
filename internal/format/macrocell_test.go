package format

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/hashlife/hashlife/internal/kernel"
	"github.com/hashlife/hashlife/internal/tree"
)

func TestSpellRowAgreesWithALoop(t *testing.T) {
	for row := range 256 {
		for x := range 8 {
			if got, want := byte(spellRow(uint8(row))>>(8*x)), ".*"[row>>x&1]; got != want {
				t.Errorf("column %d of row %08b is %c, want %c", x, row, got, want)
			}
		}
	}
}

// somePictures returns a file in which eight pictures and one node of level 3
// that is not a picture have been read.
func somePictures(t *testing.T, random *rand.Rand) *macrocell {
	f := tree.NewForest(kernel.Shape{Level: 5, Planes: 1}, 0)
	m := &macrocell{loader: &loader{Pattern: Pattern{Forest: f}}, count: 1, records: []record{{}}}
	m.nodes.budget = f.Budget()
	t.Cleanup(m.nodes.free)
	for range 8 {
		m.append(drawn|3, parts{random.Uint32(), random.Uint32()})
	}
	m.append(1, parts{1, 0, 1, 1})
	m.append(2, parts{9, 0, 9, 9})
	m.append(3, parts{10, 10, 0, 10})
	return m
}

func TestACommonNodeIsReadAsAnyOther(t *testing.T) {
	random, taken := rand.New(rand.NewPCG(5, 6)), 0
	last := func(m *macrocell) string { return fmt.Sprint(m.nodes.labels.get(12), m.nodes.parts.get(12)) }
	pick := func(usual string, others ...string) string {
		if random.IntN(12) > 0 {
			return usual
		}
		return others[random.IntN(len(others))]
	}
	for range 3000 {
		line := pick("4", "0", "1", "3", "70001", "04")
		for range 4 {
			line += pick(" ", "  ", "\t", "", ":", "/", "\xb5") + pick(strconv.Itoa(random.IntN(9)), "9", "11", "12", "0000007", "00000007", "000000007", "4294967297", "")
		}
		line += pick("", " ", " 1", "x")
		followed := []byte(line + pick("\n4 1 1 1 1", "12345678", " 1 2 3 4"))[:len(line)]
		fast, plain := somePictures(t, random), somePictures(t, random)
		if !fast.commonNode(followed) {
			continue
		}
		taken++
		if err := plain.node([]byte(line)); err != nil || fast.count != plain.count || last(fast) != last(plain) {
			t.Fatalf("%q was read as %v; want %v, %v", line, last(fast), last(plain), err)
		}
	}
	if taken < 1000 {
		t.Errorf("only %d lines were common", taken)
	}
}

func TestAFileMayMixPicturesAndStates(t *testing.T) {
	const mixed = "[M2]\n*$\n1 0 0 0 1\n2 2 0 0 0\n3 3 0 0 0\n4 1 0 0 4\n5 5 0 0 0\n6 6 0 0 0\n"
	if got, want := describe(t, mixed), "B3/S23 -32,-31 to -23,-22"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSixteenPicturesArePaintedAsAnyOtherNode(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 300 {
		m := somePictures(t, random)
		var quarters parts
		for i := range quarters {
			m.append(4, parts{random.Uint32N(9), random.Uint32N(9), random.Uint32N(9), random.Uint32N(9)})
			quarters[i] = uint32((m.count - 1) * min(random.IntN(5), 1))
		}
		m.append(5, quarters)
		var got, want [128]byte
		m.paint(want[:], 16, 0, 0)
		if m.paintPictures(got[:], 16); got != want {
			t.Fatalf("got %x, want %x", got, want)
		}
	}
}
