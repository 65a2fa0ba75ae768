package engine

// Where each event waits for the one before, to-do lists are too short to share, and
// a helper that looks for work only slows the leader. So the leader keeps an account:
// wide work pays in, and narrow work draws out.

const (
	wideList  = 16
	wideWorth = 7 // so the account holds steady if an eighth of the work is wide
)

var hiringBalance = 1500 * wideWorth // which a small job never reaches

// A breadth tells whether a worker's latest work was worth sharing.
type breadth struct{ balance int }

// noteList enters a to-do list of n squares.
func (b *breadth) noteList(level, n int) {
	if n >= wideList && level <= usualDepth { // higher ones are never offered
		b.noteWide(n)
	} else {
		b.balance = max(b.balance-n, 0)
	}
}

func (b *breadth) noteWide(squares int) {
	b.balance = min(b.balance+squares*wideWorth, 2*hiringBalance)
}

// newStep lets the last step count for half, so that many short ones do not add up to a long one.
func (b *breadth) newStep() { b.balance /= 2 }

func (b *breadth) narrow() bool      { return b.balance == 0 }
func (b *breadth) worthHiring() bool { return b.balance >= hiringBalance }
