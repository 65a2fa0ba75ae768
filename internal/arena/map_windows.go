package arena

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

func newMapping(size int) ([]byte, error) {
	address, err := windows.VirtualAlloc(0, uintptr(size), windows.MEM_RESERVE|windows.MEM_COMMIT, windows.PAGE_READWRITE)
	if err != nil {
		return nil, err
	}
	return unsafe.Slice((*byte)(unsafe.Add(nil, address)), size), nil
}

func unmap(m []byte) {
	if err := windows.VirtualFree(uintptr(unsafe.Pointer(&m[0])), 0, windows.MEM_RELEASE); err != nil {
		panic("arena: unmapping: " + err.Error())
	}
}
