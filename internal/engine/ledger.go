package engine

import (
	"math/bits"

	"github.com/hashlife/hashlife/internal/stream"
)

// Looking for streams costs several RESULTs, and most patterns have none that are
// worth it. So a level looks while that pays, and otherwise only now and then.

var (
	lowestStream = 11 // below this level, recursion is as quick
	// What a level may spend on trials from the start goes by the size of the store,
	// since tapes are large. Tests raise these bounds on it.
	leastGrant, mostGrant = 0, 512
)

const (
	trialShare = 4096    // the labour that lets a level spend one more
	lookCost   = 64      // in RESULTs, apart from the effort
	mostProfit = 1 << 16 // more would take too long to lose, once the streams have ended
)

// A ledger says which levels should look for streams.
type ledger struct {
	profits [stream.Highest + 1]int // in RESULTs saved
	trials  [stream.Highest + 1]int // the effort of looking without a profit
	paying  uint64                  // a bit for each level with a profit
}

// pays reports whether a level or one below it has a profit. The larger a square,
// the more there is to save.
func (l *ledger) pays(level int) bool {
	return bits.TrailingZeros64(l.paying) <= min(level, stream.Highest)
}

// allows reports whether a level may look, after so much labour on a pattern of some size.
func (l *ledger) allows(level, size int, labour uint64) bool {
	return lowestStream <= level && level <= stream.Highest &&
		(l.pays(level) || l.trials[level] < min(max(size, leastGrant), mostGrant)+int(labour/trialShare))
}

// trialCost is about the effort of a short look. A longer one has seen streams, and is
// mostly forgiven.
func trialCost(effort int) int {
	const least, short, discount = 8, 24, 32
	return least + min(effort, short) + effort/discount
}

func (l *ledger) enter(level int, o stream.Outcome) {
	if !l.pays(level) {
		l.trials[level] += trialCost(o.Effort)
	}
	l.profits[level] = min(max(l.profits[level]+o.Saved-lookCost-o.Effort, 0), mostProfit)
	l.paying = l.paying&^(1<<level) | uint64(min(l.profits[level], 1))<<level
}
