//go:build unix

package arena

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	readWrite = unix.PROT_READ | unix.PROT_WRITE
	private   = unix.MAP_ANON | unix.MAP_PRIVATE
)

func reserve(size int) ([]byte, error) { return unix.Mmap(-1, 0, size, unix.PROT_NONE, private) }
func commit(pages []byte) error        { return unix.Mprotect(pages, readWrite) }

func makeExecutable(pages []byte) error { return unix.Mprotect(pages, unix.PROT_READ|unix.PROT_EXEC) }

// decommit maps over the pages. Mere advice would leave it to the system when
// they go, and whether they come back as zeros.
func decommit(pages []byte) error {
	_, err := unix.MmapPtr(-1, 0, unsafe.Pointer(&pages[0]), uintptr(len(pages)), unix.PROT_NONE, private|unix.MAP_FIXED)
	return err
}

func unmap(m []byte) {
	if err := unix.Munmap(m[:cap(m)]); err != nil {
		panic("arena: unmapping: " + err.Error())
	}
}
