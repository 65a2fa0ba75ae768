package engine

import (
	"fmt"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/hashlife/hashlife/internal/lifetest"
)

func TestShipsThatSkipLapsOfATorusAgreeWithTheOracle(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for _, grid := range []string{"T37,22", "T19,70", "T61+3,23", "T40-17,31", "T25,53+11", "T44,20-5", "T27,0", "T0,33"} {
		for _, signs := range [][2]int64{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
			ship := lifetest.Pattern{}
			for at := range glider {
				ship[lifetest.Point{X: signs[0] * at.X, Y: signs[1] * at.Y}] = 1
			}
			trial := newTrial(t, parse(t, "B3/S23:"+grid), ship, 1, 0).stayOnTree()
			for range 2 {
				trial.advance(1000 + random.Int64N(1000))
				trial.check()
			}
		}
	}
}

func TestAGliderCrossesALongThinTorusAtOnce(t *testing.T) {
	trial := newTrial(t, parse(t, "B3/S23:T1999999999,21"), glider, 1, 0).stayOnTree()
	n := new(big.Int).Mul(big.NewInt(4*1999999999*21), big.NewInt(1e18))
	if err := trial.Advance(t.Context(), trial.root, trial.generation, n.Add(n, big.NewInt(4*21e6))); err != nil {
		t.Fatal(err)
	}
	box, _ := trial.forest.Bounds(trial.root.Node)
	if got, want := fmt.Sprint(box), "{21000000 0 21000002 2}"; got != want {
		t.Errorf("box = %s, want %s", got, want)
	}
}

func TestARepeatingGridTakesNoMoreWorkForMoreGenerations(t *testing.T) {
	const period = 15
	cells := maps.Clone(glider) // which keeps the run busy until it turns into a block at the edge
	for x := range int64(10) {
		cells[lifetest.Point{X: x - 25, Y: 10}] = 1 // a pentadecathlon
	}
	polls := func(periods int64) int {
		trial := newTrial(t, parse(t, "B3/S23:P100,100"), cells, 1, 0)
		ctx := &lifetest.CancelAfter{Context: t.Context(), Left: math.MaxInt32}
		if err := trial.Advance(ctx, trial.root, trial.generation, big.NewInt(periods*period+250)); err != nil {
			t.Fatal(err)
		}
		trial.wantAt = periods * period
		trial.check()
		return math.MaxInt32 - ctx.Left
	}
	if few, many := polls(1<<12), polls(1<<50); many > few*3/2 {
		t.Errorf("2^50 periods polled the context %d times, and 2^12 periods %d times", many, few)
	}
}
