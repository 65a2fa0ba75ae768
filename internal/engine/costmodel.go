package engine

import (
	"math"

	"github.com/hashlife/hashlife/internal/engine/flat"
	"github.com/hashlife/hashlife/internal/kernel"
)

// This file chooses between the tree and a flat grid, the grid's level, and whether to use
// traces. It predicts what a generation costs each way from counts of the work so far, never
// from the clock. No choice changes a result.
//
// A grid of level L computes RESULTs up to level L+1, and pays for a tick every 2^L generations.
// The tree computes RESULTs at all levels. So each level lower saves the new nodes of one
// level, and doubles the ticks.

// The costs of what is counted, in nanoseconds. Only their ratios matter.
const (
	resultCost    = 250 // a RESULT computed in a narrow batch, whose lookups wait for memory
	visitCost     = 7
	cacheMissCost = 80
	siteCost      = 300
	recordCost    = 10 // on top of the visit
	tripCost      = 60 // or a branch: each waits for memory once or twice
	checkCost     = 1
	stretchCost   = 50_000 // of saving the grid, at the least
)

const (
	minVisits = 10   // in a tick: one signal
	maxVisits = 1024 // wider work is quicker in the tree's batches
	// The cost of a generation is taken as work / (generations measured + share × all generations).
	// That discounts work that may be done only once, such as a node that will be used again. A way
	// whose work does go on is dropped when it has taken about that share of the time.
	currentShare = 1.0 / 5  // for the levels in use
	otherShare   = 1.0 / 16 // for all else; it is less, so that the run does not go up and down by turns
	chooseEvery  = 1.0 / 8  // of the work so far; a change must also save that much
	minWork      = 1e8      // stay on the tree below this, or below four times this once a third of the generations are done

	minRetryShare, maxRetryShare = 1.0 / 64, 8 // see costModel.retryShare
	// A change of level must cut the predicted cost to this share.
	switchShare = 0.8
	// On smaller blocks a trace covers too few generations to repay its recording.
	minTracedLevel = 5
)

// A way is a way to step on nodes. The zero value is the tree.
type way struct {
	level  int // of the flat grid
	traced bool
}

var treeWay way

// A rate is an amount, and the generations or ticks in which it came about.
type rate struct{ amount, time float64 }

// add multiplies the totals so far by past, and then adds a sample.
func (r *rate) add(amount, time, past float64) {
	r.amount, r.time = r.amount*past+amount, r.time*past+time
}

// spread returns the amount for each generation, as if it had taken so many more.
func (r rate) spread(more float64) float64 { return r.amount / (r.time + more) }

// A costModel is the counts from which costs are predicted.
type costModel struct {
	shape       kernel.Shape
	generations float64 // so far
	work        float64 // the cost so far
	maxStretch  float64 // the most work in a stretch on a grid
	chooseAt    float64 // the work at which to choose again

	// These are by level. Each stretch counts in proportion to the generation at which it ended.
	results   [maxShallow + 1]rate // RESULTs computed, in the generations when the level was in use
	visits    [maxShallow + 1]rate // in ticks; with traces, the visits that they stand for
	misses    [maxShallow + 1]rate // the cost of cache misses and new sites, in generations without traces
	recording [maxShallow + 1]rate // the cost of all but replaying, in generations with traces

	counted [maxShallow + 1]uint64  // RESULTs so far
	latest  [maxShallow + 1]float64 // RESULTs for each generation of the latest stretch

	replaying rate // its cost, in the cost of the visits that it stands for

	newPaths bool // the latest traced stretch made many sites, so its traces are not likely to come again

	ruledOutLevel int     // see ruleOut
	ruledOutUntil float64 // a generation
	retryShare    float64 // of the generations so far: how long the next ruleOut lasts, and the next stretch on the tree
}

// topLevel returns the highest level whose RESULTs a way memoizes.
func (m *costModel) topLevel(w way) int {
	switch {
	case w == treeWay:
		return maxShallow
	case memoizes(m.shape, w.level+1):
		return w.level + 1
	}
	return w.level
}

// add takes a stretch of so many generations, the work of its grid if it had one, and the
// RESULTs computed at each level so far.
func (m *costModel) add(w way, generations float64, c flat.Counts, results *[maxShallow + 1]uint64) {
	past := m.generations / max(m.generations+generations, 1)
	m.generations += generations
	m.work += gridCost(c) + stretchCost
	for level := range m.topLevel(w) + 1 {
		computed := float64(results[level] - m.counted[level])
		m.counted[level] = results[level]
		m.results[level].add(computed, generations, past)
		m.latest[level] = computed / max(generations, 1)
		m.work += computed * resultCost
	}
	visits, ticks := float64(c.Visits), math.Ldexp(generations, -w.level)
	switch {
	case w == treeWay:
		m.retryShare = min(2*m.retryShare, maxRetryShare)
		return
	case w.traced:
		replaying := float64((c.Trips+c.Branches)*tripCost + c.Checks*checkCost)
		visits, m.newPaths = float64(c.Replayed), 1000*c.Sites > c.Recorded
		m.replaying.add(replaying, visits*visitCost, past)
		m.recording[w.level].add(gridCost(c)-replaying, generations, past)
	default:
		m.misses[w.level].add(gridCost(c)-visits*visitCost, generations, past)
	}
	m.visits[w.level].add(visits, ticks, past)
	if visits > maxVisits*ticks {
		m.ruleOut(w.level)
	} else {
		m.retryShare = minRetryShare
	}
}

func gridCost(c flat.Counts) float64 {
	return float64(c.Visits*visitCost + c.CacheMisses*cacheMissCost + c.Sites*siteCost + c.Recorded*recordCost + (c.Trips+c.Branches)*tripCost + c.Checks*checkCost)
}

// ruleOut forbids grids up to a level and two more, for a while. That is short after a grid has
// worked, since a burst of activity soon ends, and longer each time that one has not.
func (m *costModel) ruleOut(level int) {
	m.ruledOutLevel, m.ruledOutUntil, m.chooseAt = level+2, m.generations*(1+m.retryShare), 0
	m.retryShare = min(4*m.retryShare, maxRetryShare)
}

func (m *costModel) ruledOut(level int) bool {
	return level <= m.ruledOutLevel && m.generations <= m.ruledOutUntil
}

// treeStretchLength returns about how many generations to take on the tree before choosing again.
func (m *costModel) treeStretchLength() float64 { return m.generations * min(m.retryShare, 1) }

// visitsPerTick goes by the nearest level that has been tried, since signals are about as many at any.
func (m *costModel) visitsPerTick(level int) float64 {
	for distance := range len(m.visits) {
		for _, l := range [...]int{level + distance, level - distance} {
			if 0 <= l && l < len(m.visits) && m.visits[l].time > 0 {
				return max(m.visits[l].amount/m.visits[l].time, minVisits)
			}
		}
	}
	return minVisits
}

// predict returns the cost of a generation, in a run of so many generations in all. Recording traces gets a share.
func (m *costModel) predict(w, current way, total, recordingShare float64) (cost float64) {
	for level, results := range m.results[:m.topLevel(w)+1] {
		share := otherShare
		if level <= m.topLevel(current) {
			share = currentShare
		}
		cost += resultCost * results.spread(share*total)
	}
	if w == treeWay {
		return cost
	}
	if m.ruledOut(w.level) {
		return math.Inf(1)
	}
	visits := visitCost * math.Ldexp(m.visitsPerTick(w.level), -w.level)
	if w.traced {
		replayShare := (m.replaying.amount + 1) / (m.replaying.time + 10) // a tenth, until measured
		if w.level != current.level {
			replayShare = min(replayShare, 0.1) // it differs by level, and falls as the traces grow
		}
		return cost + visits*replayShare + m.predictRecording(w.level, recordingShare*total)
	}
	return cost + visits + m.misses[w.level].spread(otherShare*total)
}

// predictRecording returns the cost of recording traces at a level, for each generation,
// as if it had taken so many more.
func (m *costModel) predictRecording(level int, more float64) (worst float64) {
	for tried, recording := range m.recording {
		// An untried level goes by the others. What did not repeat at one level will not
		// at a higher one, and new paths are new at every level.
		if tried != level && (m.recording[level].time > 0 || tried > level && !m.newPaths) {
			continue
		}
		worst = max(worst, recording.spread(more))
	}
	return worst
}

// tooShortForGrid reports whether the run is too short to repay a grid.
func (m *costModel) tooShortForGrid(left int64) bool {
	return m.work < minWork || m.work < 4*minWork && float64(left) < 2*m.generations
}

// repeatsAbove reports whether the RESULTs above a level have lately come at under two thirds of their mean rate.
// Once a pattern repeats, each doubling of the generations costs the tree about the same, and a grid twice as much.
func (m *costModel) repeatsAbove(top int) bool {
	var latest, mean float64
	for level := top + 1; level <= maxShallow; level++ {
		latest += m.latest[level]
		mean += float64(m.counted[level]) / m.generations
	}
	return latest < mean*2/3
}

// choose returns the way to go on with so many generations left.
func (m *costModel) choose(current way, left int64) way {
	if m.work < m.chooseAt || current == treeWay && m.tooShortForGrid(left) {
		return current
	}
	if current != treeWay {
		m.chooseAt = m.work * (1 + chooseEvery)
	}
	total := m.generations + float64(left)
	// A grid needs some ticks to repay its start, and none should be long beside the run so far.
	highest := math.Ilogb(min(float64(left)/64, m.generations/16))
	best, least := current, m.predict(current, current, total, otherShare)
	// Traces are lost with their level, and may be just about to pay. So a higher level must beat their best case.
	staying := math.Inf(1)
	if current.traced {
		staying = m.predict(current, current, total, currentShare)
	}
	for level := m.shape.Level; level <= highest; level++ {
		for _, w := range [...]way{{level, false}, {level, true}} {
			if w.traced && level < minTracedLevel {
				continue
			}
			cost := m.predict(w, current, total, otherShare)
			if level != current.level {
				cost = (cost + chooseEvery*m.work/float64(left)) / switchShare
			}
			if cost < least && (level <= current.level || cost < staying) {
				best, least = w, cost
			}
		}
	}
	// If the best level is the highest allowed so far, wait on the tree until a higher one is allowed.
	if math.IsInf(least, 1) || current == treeWay && (best.level == highest || m.repeatsAbove(m.topLevel(best))) {
		return treeWay
	}
	return best
}

// stretchWork returns the work of a stretch on a grid of some size. Ending one takes a pass over
// the sites, and cuts traces short.
func (m *costModel) stretchWork(gridBytes int64) float64 {
	const least = 1e6
	return min(max(float64(gridBytes), m.work/32, least), m.maxStretch)
}
