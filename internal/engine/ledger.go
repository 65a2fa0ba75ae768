package engine

import (
	"math/bits"

	"github.com/hashlife/hashlife/internal/stream"
)

// Looking for streams costs several RESULTs, and most patterns have none that are
// worth it. So a level looks while that pays, and otherwise only now and then.

var (
	lowestStream = 11 // below this level, recursion is as quick
	// What a level may spend on trials from the start is within these. It goes by
	// the size of the pattern, since tapes are large.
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
	trials  [stream.Highest + 1]int // the cost of looking without a profit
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

func (l *ledger) enter(level int, o stream.Outcome) {
	if !l.pays(level) {
		l.trials[level] += 8 + min(o.Effort, 24) + o.Effort/32 // a long look has seen streams, so it is forgiven much
	}
	l.profits[level] = min(max(l.profits[level]+o.Saved-lookCost-2*o.Effort, 0), mostProfit)
	l.paying = l.paying&^(1<<level) | uint64(min(l.profits[level], 1))<<level
}
