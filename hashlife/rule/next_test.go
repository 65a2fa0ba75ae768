package rule_test

// Each family against its definition, written out plainly.

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hashlife/hashlife/hashlife/rule"
)

type cells = [9]uint8

// pick returns the cells at the named places.
func pick(c cells, places string) (states []uint8) {
	for place := range strings.FieldsSeq(places) {
		states = append(states, c[slices.Index([]string{"NW", "N", "NE", "W", "C", "E", "SW", "S", "SE"}, place)])
	}
	return states
}

var neighbours = map[string]string{"": "N NE E SE S SW W NW", "H": "N E SE S W NW", "V": "N E S W"}

func in(state uint8, states ...uint8) bool { return slices.Contains(states, state) }
func isOdd(state uint8) bool               { return state%2 == 1 }
func isOne(state uint8) bool               { return state == 1 }

func choose(condition bool, yes, no uint8) uint8 {
	if condition {
		return yes
	}
	return no
}

// A totalistic is a B/S rule as its digits and neighbourhood letter.
type totalistic struct{ birth, survival, letter string }

func randomTotalistic(random *rand.Rand, lowestBirth int) (b totalistic) {
	b.letter = []string{"", "H", "V"}[random.IntN(3)]
	for count := range len(strings.Fields(neighbours[b.letter])) + 1 {
		if count >= lowestBirth && random.IntN(2) == 0 {
			b.birth += fmt.Sprint(count)
		}
		if random.IntN(2) == 0 {
			b.survival += fmt.Sprint(count)
		}
	}
	return b
}

func (b totalistic) String() string         { return "B" + b.birth + "/S" + b.survival + b.letter }
func (b totalistic) around(c cells) []uint8 { return pick(c, neighbours[b.letter]) }

func (b totalistic) near(c cells, states ...uint8) bool {
	return slices.ContainsFunc(b.around(c), func(s uint8) bool { return in(s, states...) })
}

func (b totalistic) lives(c cells, live func(uint8) bool) bool {
	count := byte('0')
	for _, state := range b.around(c) {
		count += choose(live(state), 1, 0)
	}
	if live(c[4]) {
		return strings.IndexByte(b.survival, count) >= 0
	}
	return strings.IndexByte(b.birth, count) >= 0
}

// randomCells draws from a few states at a time, so that rare cases come up.
func randomCells(random *rand.Rand, states int) (c cells) {
	palette := []uint8{0, uint8(random.IntN(2)), uint8(random.IntN(states)), uint8(random.IntN(states)), uint8(random.IntN(states))}
	palette = palette[random.IntN(3):]
	for i := range c {
		c[i] = palette[random.IntN(len(palette))]
	}
	return c
}

func checkNext(t *testing.T, r *rule.Rule, odd bool, trials int, want func(cells) uint8) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	if r.States() == 2 {
		trials = 512
	}
	for trial := range trials {
		c := randomCells(random, r.States())
		if r.States() == 2 {
			for i := range c {
				c[i] = uint8(trial >> i & 1)
			}
		}
		if got := r.Next(c, odd); got != want(c) {
			t.Fatalf("%v: Next(%v, %v) = %d, want %d\n%s", r, c, odd, got, want(c), r.Definition())
		}
	}
}

func TestStoredCellsAreThoseThatDifferFromTheBackground(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 80 {
		b := randomTotalistic(random, 0)
		r := parse(t, b.String())
		fills := b.lives(cells{}, isOne)
		stays := b.lives(cells{1, 1, 1, 1, 1, 1, 1, 1, 1}, isOne)
		if r.Alternates() != (fills && !stays) {
			t.Errorf("%v: Alternates() = %v", r, r.Alternates())
		}
		for _, odd := range []bool{false, true} {
			before, after := fills && (stays || odd), fills && (stays || !odd)
			checkNext(t, r, odd, 0, func(c cells) uint8 {
				return choose(b.lives(c, func(s uint8) bool { return isOne(s) != before }) != after, 1, 0)
			})
		}
	}
}

func TestHenselLettersStandForTheirRotationsAndReflections(t *testing.T) {
	const table = "1c NE,1e N,2a N NE,2c NE SE,2e N E,2i N S,2k N SE,2n NE SW," +
		"3a N NE E,3c NE SE SW,3e N E S,3i NE E SE,3j N E SE,3k N E SW,3n N NE SE,3q N NE SW,3r N NE S,3y N SE SW," +
		"4a N NE E SE,4c NE SE SW NW,4e N E S W,4i N NE SE S,4j N E S SW,4k N E SE SW,4n NE E SE SW," +
		"4q N NE E SW,4r N NE E S,4t N SE S SW,4w NE E S SW,4y N NE SE SW,4z N NE S SW"
	ring := strings.Fields(neighbours[""])
	for entry := range strings.SplitSeq(table, ",") {
		name, places := entry[:2], strings.Fields(entry[2:])
		shows := func(c cells, state uint8) bool {
			around := pick(c, neighbours[""])
			for image := range 8 {
				matches := true
				for i, place := range ring {
					j := (8 + 2*image + i*(1-image/4*2)) % 8
					matches = matches && (around[j] == state) == slices.Contains(places, place)
				}
				if matches {
					return true
				}
			}
			return false
		}
		checkNext(t, parse(t, "B"+name+"/S"), false, 0, func(c cells) uint8 { return choose(c[4] == 0 && shows(c, 1), 1, 0) })
		if len(places) < 4 {
			r := parse(t, fmt.Sprintf("B/S%d%c", 8-len(places), name[1]))
			checkNext(t, r, false, 0, func(c cells) uint8 { return choose(c[4] == 1 && shows(c, 0), 1, 0) })
		}
	}
}

func TestMapBitsAreIndexedByTheNeighbourhood(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	for _, kind := range []struct{ places, suffix string }{
		{"NW N NE W C E SW S SE", ""}, {"N W C E S", ""}, {"S SE W C E NW N", ""}, {"NW N W C E S SE", "/2"},
	} {
		table := make([]byte, 1<<len(strings.Fields(kind.places))/8)
		random.Read(table)
		table[0] &= 0x7f
		r := parse(t, "MAP"+base64.StdEncoding.EncodeToString(table)+kind.suffix)
		checkNext(t, r, false, 0, func(c cells) uint8 {
			i := 0
			for _, state := range pick(c, kind.places) {
				i = 2*i + int(state)
			}
			return table[i/8] >> (7 - i%8) & 1
		})
	}
}

func TestWolframRulesDrawTheRowBelow(t *testing.T) {
	for n := 0; n < 256; n += 2 {
		checkNext(t, parse(t, fmt.Sprint("W", n)), false, 0, func(c cells) uint8 { return c[4] | uint8(n)>>(4*c[0]+2*c[1]+c[2])&1 })
	}
}

func TestGenerationsCellsFadeThroughTheirStates(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, states := range []int{2, 3, 4, 5, 7, 16, 33, 100, 255, 256} {
		b := randomTotalistic(random, 1)
		r := parse(t, fmt.Sprintf("%s/%s/%d%s", b.survival, b.birth, states, b.letter))
		checkNext(t, r, false, 4000, func(c cells) uint8 {
			if c[4] <= 1 && b.lives(c, isOne) {
				return 1
			}
			return choose(c[4] == 0, 0, uint8((int(c[4])+1)%states))
		})
	}
}

func TestMarkedFamiliesFollowTheirDefinitions(t *testing.T) {
	for suffix, next := range map[string]func(totalistic, cells) uint8{"History": history, "Super": super, "Investigator": investigator} {
		random := rand.New(rand.NewPCG(7, 8))
		for range 12 {
			b := randomTotalistic(random, 1)
			checkNext(t, parse(t, b.String()+suffix), false, 8000, func(c cells) uint8 { return next(b, c) })
		}
	}
}

func history(b totalistic, c cells) uint8 {
	lives := b.lives(c, isOdd) && !(isOdd(c[4]) && b.near(c, 6))
	switch c[4] {
	case 0:
		return choose(lives, 1, 0)
	case 1, 2:
		return choose(lives, 1, 2)
	case 3, 4:
		return choose(lives, 3, 4)
	case 5:
		return choose(lives, 5, 4)
	}
	return 6
}

func super(b totalistic, c cells) uint8 {
	s, lives := c[4], b.lives(c, isOdd)
	live := slices.DeleteFunc(b.around(c), func(s uint8) bool { return !isOdd(s) })
	slices.Sort(live)
	live = slices.Compact(live)
	switch {
	case s == 6:
		return 6
	case b.near(c, 6) && (s == 7 || s == 8 || s >= 13):
		return 0
	case isOdd(s) && lives && !b.near(c, 6):
		return s
	case isOdd(s):
		return choose(s >= 13, 0, choose(s == 5, 4, s+1))
	case lives && s == 4:
		return 3
	case lives && s == 8:
		return 7
	case lives && len(live) == 1 && live[0] >= 9:
		return live[0]
	case lives && len(live) == 2 && (live[0] == 3 && live[1] >= 13 || live[0] == 7 && in(live[1], 9, 11)):
		return live[1]
	case lives:
		return choose(b.near(c, 1, 3, 5, 9, 11), 1, 13)
	}
	switch s {
	case 14:
		return 0
	case 16:
		return choose(len(live) > 0 || b.near(c, 14), 14, s)
	case 18:
		return choose(b.near(c, 22), 22, s)
	case 20:
		return choose(b.near(c, 18), 18, s)
	case 22:
		return choose(b.near(c, 20), 20, s)
	case 24:
		return choose(len(live) > 0 || b.near(c, 14, 18), 18, s)
	}
	return s
}

func investigator(b totalistic, c cells) uint8 {
	s := c[4]
	for _, pair := range [][2]uint8{{6, 7}, {10, 11}, {12, 13}, {19, 20}} {
		if in(s, pair[:]...) {
			return pair[0] + pair[1] - s
		}
	}
	switch {
	case s >= 2:
		return s
	case s == 1 && b.near(c, 2, 3, 6, 7, 14, 16):
		return 0
	case s == 0 && b.near(c, 8, 9, 12, 13, 14):
		return 1
	case s == 0 && b.near(c, 15, 16) && !b.near(c, 1):
		return 0
	}
	return choose(b.lives(c, func(n uint8) bool { return in(n, 1, 2, 4, 6, 8, 10, 12, 15, 16, 17+s, 19+s) }), 1, 0)
}
