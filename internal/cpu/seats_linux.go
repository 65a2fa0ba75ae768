package cpu

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// core returns the core that the calling thread is on.
func core() (n int, known bool) {
	var here uint32
	_, _, errno := unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&here)), 0, 0)
	return int(here), errno == 0
}

// avoid moves the calling thread off some cores, if it may use any other. It
// forbids them for a moment, which is the only way to ask.
func avoid(unwanted func(core int) bool) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var allowed, wanted unix.CPUSet
	if unix.SchedGetaffinity(0, &allowed) != nil {
		return
	}
	for n, left := 0, allowed.Count(); left > 0; n++ {
		if allowed.IsSet(n) {
			if left--; !unwanted(n) {
				wanted.Set(n)
			}
		}
	}
	if unix.SchedSetaffinity(0, &wanted) == nil {
		_ = unix.SchedSetaffinity(0, &allowed) // it includes what was just accepted
	}
}
