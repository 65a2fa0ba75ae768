package cpu

import "sync/atomic"

// Seats keeps the threads of a crew on different cores.
//
// Linux may wake a thread on the core of the one that woke it while another core
// is idle, above all in a virtual machine. It takes milliseconds to part them,
// which is long for threads that wait for each other by spinning.
type Seats []atomic.Int32 // where each was last seen: a core plus one, or zero

// Take notes the core of the calling thread, which is the i-th of the crew. If another
// was last seen there, it moves to a free core. It is not pinned there.
func (s Seats) Take(i int) {
	here, known := core()
	if known && s.taken(here, i) {
		avoid(func(core int) bool { return s.taken(core, i) })
		here, _ = core()
	}
	if seat := int32(here + 1); known && s[i].Load() != seat { // a store would cost every reader a cache miss
		s[i].Store(seat)
	}
}

// taken reports whether any thread but the i-th was last seen on a core.
func (s Seats) taken(core, i int) bool {
	for j := range s {
		if j != i && s[j].Load() == int32(core+1) {
			return true
		}
	}
	return false
}
