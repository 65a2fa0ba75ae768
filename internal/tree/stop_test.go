package tree

import (
	"context"
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

// A fuse is a context that ends after it has been asked so many times.
type fuse struct {
	context.Context
	left int
}

func (f *fuse) Err() error {
	if f.left--; f.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestAMeasurementThatIsCutShortSpoilsNoLaterOne(t *testing.T) {
	forEachPattern(t, func(t *testing.T, random *rand.Rand, f *Forest, root Node, _ cells) {
		root = f.Pad(root, []int{8, 40, maxNotedLevel + 9}[random.IntN(3)])
		measures := map[string]func() string{
			"population": func() string { return f.Population(root).String() },
			"digest":     func() string { return f.Digest(root, new(big.Int), new(big.Int)) },
			"bounds":     func() string { return fmt.Sprint(f.Bounds(root)) },
		}
		for _, name := range slices.Sorted(maps.Keys(measures)) {
			measure := measures[name]
			f.forget()
			const plenty = 1 << 30
			whole, want := &fuse{left: plenty}, ""
			if err := f.Until(whole, func() { want = measure() }); err != nil || whole.left == plenty {
				t.Fatalf("the %s gave %v, and asked its context %d times", name, err, plenty-whole.left)
			}
			f.forget()
			short := &fuse{left: random.IntN(plenty - whole.left)}
			if err := f.Until(short, func() { f.Measure(func() { measure() }) }); err != context.Canceled {
				t.Errorf("a cancelled %s gave %v", name, err)
			}
			if got := measure(); got != want {
				t.Errorf("the next %s is %s, want %s", name, got, want)
			}
		}
	})
}
