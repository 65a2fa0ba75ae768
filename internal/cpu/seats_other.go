//go:build !linux

package cpu

func core() (n int, known bool) { return 0, false }
func avoid(func(core int) bool) {}
