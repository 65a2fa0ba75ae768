package engine

import (
	"testing"

	"github.com/hashlife/hashlife/internal/engine/flat"
	"github.com/hashlife/hashlife/internal/kernel"
)

func TestTheLowestGridIsLeftAtOnceIfItsTicksCostFarMoreThanTheTree(t *testing.T) {
	const generations = 1 << 20 // in each stretch
	for _, shape := range []kernel.Shape{{Level: 2}, {Level: 5, Planes: 1}} {
		m, results := &costModel{shape: shape}, new([maxShallow + 1]uint64)
		for level := shape.Level + 1; level <= 12; level++ {
			results[level] = 50_000
		}
		m.add(treeWay, generations, flat.Counts{}, results)
		lowest, visits := way{level: shape.Level}, uint64(500*generations>>shape.Level)
		m.add(way{shape.Level, true}, generations, flat.Counts{Visits: visits, Recorded: visits}, results)
		m.add(lowest, generations, flat.Counts{Visits: visits}, results)
		if got := m.choose(lowest, 1<<28); got != treeWay && got.level < shape.Level+3 {
			t.Errorf("with leaves of level %d, the model chooses %v", shape.Level, got)
		}
	}
}

func TestTheTreeIsLeftOnlyIfItsWorkGrowsWithTheGenerations(t *testing.T) {
	for _, growth := range []uint64{1, 2} { // of the work, at each doubling
		m, results := &costModel{shape: kernel.Shape{Level: 5, Planes: 1}}, new([maxShallow + 1]uint64)
		results[6] = 100_000_000 // a costly start, which no grid would have saved
		for level, more := 18, uint64(100_000); level <= 28; level, more = level+1, more*growth {
			results[level] += more
			m.add(treeWay, max(m.generations, 1<<18), flat.Counts{}, results)
		}
		if got := m.choose(treeWay, 1<<34); (got == treeWay) != (growth == 1) {
			t.Errorf("when each doubling takes %d times the work of the last, the model chooses %v", growth, got)
		}
	}
}

func TestSmallBlocksAreNotTraced(t *testing.T) {
	for _, shape := range []kernel.Shape{{Level: 2}, {Level: 5, Planes: 1}} {
		m, results := &costModel{shape: shape}, new([maxShallow + 1]uint64)
		for level := shape.Level + 2; level <= 12; level++ { // so that the lowest grid is the best
			results[level] = 1_000_000
		}
		m.add(treeWay, 1<<20, flat.Counts{}, results)
		want := way{shape.Level, shape.Level >= minTracedLevel}
		if got := m.choose(treeWay, 1<<24); got != want {
			t.Errorf("with leaves of level %d, the model chooses %v, want %v", shape.Level, got, want)
		}
	}
}

func TestCostlyTracesDoNotKeepAGridFromALowerLevel(t *testing.T) {
	const generations, visits = 1 << 30, 500 << 18 // in each stretch
	m, results := &costModel{shape: kernel.Shape{Level: 5, Planes: 1}}, new([maxShallow + 1]uint64)
	for level := 13; level <= 24; level++ {
		results[level] = 10_000_000
	}
	m.add(treeWay, generations, flat.Counts{}, results)
	current := way{12, true}
	results[13] += 12_000_000 // which cost about twice as much as the recording
	m.add(current, generations, flat.Counts{Visits: visits, Recorded: visits, Replayed: visits, Sites: visits / 100}, results)
	if got := m.choose(current, 1<<36); got == treeWay || got.level >= current.level {
		t.Errorf("the model chooses %v", got)
	}
}
