package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// constants declares vectors in memory for one function.
type constants struct {
	vectors
	function string
	known    map[string]Mem
}

// all returns a vector with the same value in every lane.
func (k constants) all(value uint64) Mem {
	return k.lanes(fmt.Sprintf("%x", value), func(int) uint64 { return value })
}

// evenAndOdd returns the indexes with which pick takes every other lane.
func (k constants) evenAndOdd() (even, odd Mem) {
	return k.lanes("even", func(lane int) uint64 { return uint64(2 * lane) }),
		k.lanes("odd", func(lane int) uint64 { return uint64(2*lane + 1) })
}

func (k constants) lanes(name string, value func(lane int) uint64) Mem {
	if _, ok := k.known[name]; !ok {
		k.known[name] = table(k.Context, k.function+"_"+name, k.bytes/8, value)
	}
	return k.known[name]
}

// table declares n constants of 64 bits.
func table(c *build.Context, name string, n int, value func(i int) uint64) Mem {
	data := c.StaticGlobal(name)
	c.DataAttributes(attr.RODATA | attr.NOPTR)
	for i := range n {
		c.AddDatum(8*i, U64(value(i)))
	}
	return data
}
