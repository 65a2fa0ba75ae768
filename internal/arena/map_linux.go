package arena

import "golang.org/x/sys/unix"

const canRemap, hasHugePages = true, true

func remap(old []byte, size int) ([]byte, error) {
	m, err := unix.Mremap(old, size, unix.MREMAP_MAYMOVE)
	if err == nil {
		advise(m)
	}
	return m, err
}

func advise(m []byte) {
	if len(m) >= hugePage {
		_ = unix.Madvise(m, unix.MADV_HUGEPAGE) // only a wish: small pages work too
	}
}
