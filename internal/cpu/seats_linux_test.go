package cpu

import (
	"runtime"
	"testing"

	"golang.org/x/sys/unix"
)

func affinity(t *testing.T) (set unix.CPUSet) {
	if err := unix.SchedGetaffinity(0, &set); err != nil {
		t.Fatal(err)
	}
	return set
}

func TestAThreadLeavesACoreThatIsTakenAndIsNotPinned(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	before := affinity(t)
	if before.Count() < 2 {
		t.Skip("there is only one core")
	}
	const tries = 100
	seats, apart := make(Seats, 2), 0
	for range tries { // this thread plays both, so they always start on one core
		clear(seats)
		seats.Take(0)
		if seats.Take(1); seats[1].Load() != 0 && seats[1].Load() != seats[0].Load() {
			apart++
		}
	}
	if apart < tries/2 { // the system is free to move it back
		t.Errorf("it moved in %d tries of %d", apart, tries)
	}
	if affinity(t) != before {
		t.Error("it may no longer use all its cores")
	}
}

func TestAThreadWithNowhereToGoKeepsItsCores(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	before := affinity(t)
	if avoid(func(int) bool { return true }); affinity(t) != before {
		t.Error("it may no longer use all its cores")
	}
}
