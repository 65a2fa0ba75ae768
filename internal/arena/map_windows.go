package arena

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

func address(m []byte) uintptr { return uintptr(unsafe.Pointer(&m[0])) }

func reserve(size int) ([]byte, error) {
	start, err := windows.VirtualAlloc(0, uintptr(size), windows.MEM_RESERVE, windows.PAGE_NOACCESS)
	if err != nil {
		return nil, err
	}
	return unsafe.Slice((*byte)(unsafe.Add(nil, start)), size), nil
}

func commit(pages []byte) error {
	_, err := windows.VirtualAlloc(address(pages), uintptr(len(pages)), windows.MEM_COMMIT, windows.PAGE_READWRITE)
	return err
}

func makeExecutable(pages []byte) error {
	return windows.VirtualProtect(address(pages), uintptr(len(pages)), windows.PAGE_EXECUTE_READ, new(uint32))
}

func decommit(pages []byte) error {
	return windows.VirtualFree(address(pages), uintptr(len(pages)), windows.MEM_DECOMMIT)
}

func unmap(m []byte) {
	if err := windows.VirtualFree(address(m), 0, windows.MEM_RELEASE); err != nil {
		panic("arena: unmapping: " + err.Error())
	}
}
