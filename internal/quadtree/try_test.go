package quadtree

import (
	"context"
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hashlife/hashlife/internal/lifetest"
)

func TestAMeasurementThatIsCutShortSpoilsNoLaterOne(t *testing.T) {
	forEachPattern(t, func(t *testing.T, random *rand.Rand, f *Forest, root Node, _ cells) {
		root = f.Pad(root, []int{8, 40, f.maxCachedLevel() + 9}[random.IntN(3)])
		measures := map[string]func() string{
			"population": func() string { return f.Population(root).String() },
			"fold":       func() string { return f.foldPopulation(root).String() },
			"digest":     func() string { return f.Digest(root, new(big.Int), new(big.Int)) },
			"bounds":     func() string { return fmt.Sprint(f.Bounds(root)) },
		}
		for _, name := range slices.Sorted(maps.Keys(measures)) {
			measure := measures[name]
			measure() // the first digest takes another path
			f.clearCaches()
			const plenty = 1 << 30
			whole, want := &lifetest.CancelAfter{Context: t.Context(), Left: plenty}, ""
			if err := f.Until(whole, func() error { want = measure(); return nil }); err != nil || whole.Left == plenty {
				t.Fatalf("the %s gave %v, and asked its context %d times", name, err, plenty-whole.Left)
			}
			f.clearCaches()
			short := &lifetest.CancelAfter{Context: t.Context(), Left: random.IntN(plenty - whole.Left)}
			if err := f.Until(short, func() error { return f.Measure(func() { measure() }) }); err != context.Canceled {
				t.Errorf("a cancelled %s gave %v", name, err)
			}
			if got := measure(); got != want {
				t.Errorf("the next %s is %s, want %s", name, got, want)
			}
		}
	})
}
