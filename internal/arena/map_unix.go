//go:build unix

package arena

import "golang.org/x/sys/unix"

func newMapping(size int) ([]byte, error) {
	m, err := unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err == nil {
		advise(m)
	}
	return m, err
}

func unmap(m []byte) {
	if err := unix.Munmap(m); err != nil {
		panic("arena: unmapping: " + err.Error())
	}
}
