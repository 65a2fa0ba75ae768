package engine

import "time"

// Cores on two chiplets or sockets, or across a large server chip, are far apart. Each square
// that one makes and the other reads is then a long wait, and small shares are slower than none.
// A theft passes a few cache lines between two cores, so its time tells them apart.
const (
	farTheft = 300 * time.Nanosecond // near ones take 130 to 200
	majority = 8                     // about as many thefts change a worker's mind
)

// A distance is what a worker's latest thefts say of the other cores.
type distance struct{ farVotes int }

func (d *distance) note(theft time.Duration) {
	if theft > farTheft {
		d.farVotes = min(d.farVotes+1, 2*majority)
	} else {
		d.farVotes = max(d.farVotes-1, 0)
	}
}

func (d *distance) far() bool { return d.farVotes > majority }

// nearShare and farShare are the fewest squares that are worth moving to another
// core, by how many levels they lie above the kernel's.
func nearShare(height int) int { return 4 * smallestShare >> height }
func farShare(height int) int  { return max(32>>height, 8*smallestShare) }
