package engine

// Where each event waits for the one before, to-do lists are too short to share, and
// a helper that looks for work only slows the leader. While the tables fit one core's
// cache, so does sharing any but very wide lists. So the leader keeps an account for
// each width: work that is so wide pays in, and narrower work draws out.

const (
	wideList     = 16
	veryWideList = 128
	wideWorth    = 7       // so an account holds steady if an eighth of the work is wide
	cachedWork   = 100_000 // squares; the tables of more outgrow a core's cache
)

var hiringBalance = 1500 * wideWorth // which a small job never reaches

// A breadth tells whether a worker's latest work was worth sharing.
type breadth struct{ wide, veryWide account }

type account int

func (a *account) enter(squares int, wide bool) {
	if wide {
		*a = account(min(int(*a)+squares*wideWorth, 2*hiringBalance))
	} else {
		*a = max(*a-account(squares), 0)
	}
}

func (a account) hires() bool { return int(a) >= hiringBalance }

// noteList enters a to-do list of n squares.
func (b *breadth) noteList(level, n int) {
	offered := level <= usualDepth
	b.wide.enter(n, offered && n >= wideList)
	b.veryWide.enter(n, offered && n >= veryWideList)
}

// noteWide enters work that is worth sharing whatever its width.
func (b *breadth) noteWide(squares int) {
	b.wide.enter(squares, true)
	b.veryWide.enter(squares, true)
}

// newStep lets the last step count for half, so that many short ones do not add up to a long one.
func (b *breadth) newStep() { b.wide, b.veryWide = b.wide/2, b.veryWide/2 }

func (b *breadth) narrow() bool { return b.wide == 0 }

// worthHiring takes the squares that the worker has ever computed.
func (b *breadth) worthHiring(computed uint64) bool {
	return b.veryWide.hires() || b.wide.hires() && computed >= cachedWork
}
