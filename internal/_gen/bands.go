package main

import (
	"github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// bands moves bands of four rows, a register each, from leaves to a group of blocks,
// and between that and a circuit's port. See internal/kernel/planes.go.
func bands(c *build.Context) {
	const arguments = "group, port *uint64, bands *uint32, n int"
	v := avx2(c)
	startBlock(v)

	function(c, "sendAVX2", "func("+arguments+")", "is sendGeneric, for n > 0 bands.")
	eachBand(c, func(band, port Mem, _ reg.GPVirtual) {
		for i := range 3 {
			v.move(v.load(band.Offset(8*(i-1))), port.Offset(i*tileBytes))
		}
	})

	function(c, "receiveAVX2", "func("+arguments+", columns uint64, changed *uint64)", "is receiveGeneric, for n > 0 bands.")
	changed := param(c, "changed")
	occupied := v.occupied()
	eachBand(c, func(band, port Mem, y reg.GPVirtual) {
		rows := v.load(port.Offset(3 * tileBytes))
		mask := occupied(v.xor(band, rows))
		v.move(rows, band)
		c.SHLXQ(y, mask, mask)
		c.SHRQ(U8(6), y)
		c.ORQ(mask, Mem{Base: changed, Index: y, Scale: 8})
	})
}

func startBlock(v vectors) {
	c := v.Context
	function(c, "startAVX2", "func(now, next *uint64, plane *byte, stride int, ids *uint32, columns uint64) uint64", "is startGeneric.")
	now, next, plane, stride, ids := param(c, "now"), param(c, "next"), param(c, "plane"), param(c, "stride"), param(c, "ids")
	occupied, all := v.occupied(), c.GP64()
	c.XORQ(all, all)
	leaf := func(i int) Mem {
		offset := c.GP64()
		c.MOVL(Mem{Base: ids, Disp: 4 * i}, offset.As32())
		c.IMULQ(stride, offset)
		return Mem{Base: plane, Index: offset, Scale: 1}
	}
	for half := range 2 {
		westLeaf, eastLeaf := leaf(2*half), leaf(2*half+1)
		for y := 0; y < 32; y += 4 {
			west, east, top := c.YMM(), c.YMM(), 32*half+y
			c.VPMOVZXDQ(westLeaf.Offset(y*leafRow), west)
			c.VPMOVZXDQ(eastLeaf.Offset(y*leafRow), east)
			rows := v.or(v.left(east, 32), west)
			v.move(rows, Mem{Base: now, Disp: 8 * top})
			v.move(rows, Mem{Base: next, Disp: 8 * top})
			mask := occupied(rows)
			c.SHLQ(U8(top), mask)
			c.ORQ(mask, all)
		}
	}
	c.Store(all, c.ReturnIndex(0))
	c.VZEROUPPER()
	c.RET()
}

// occupied returns a function that makes a mask of those rows of a band that have
// a cell in the argument columns.
func (v vectors) occupied() func(rows reg.VecVirtual) reg.GPVirtual {
	columns, zero := v.YMM(), v.YMM()
	argument, err := v.Param("columns").Resolve()
	if err != nil {
		panic(err)
	}
	v.VPBROADCASTQ(argument.Addr, columns)
	v.VPXOR(zero, zero, zero)
	return func(rows reg.VecVirtual) reg.GPVirtual {
		empty, mask := v.and(columns, rows), v.GP64()
		v.VPCMPEQQ(zero, empty, empty)
		v.VMOVMSKPD(empty, mask.As32())
		v.XORQ(U8(0b1111), mask)
		return mask
	}
}

// eachBand ends a function with a loop over the bands. The body gets a band's
// places in the group and in the port's first tile, and its row.
func eachBand(c *build.Context, body func(band, port Mem, y reg.GPVirtual)) {
	group := param(c, "group")
	port := param(c, "port")
	bands := param(c, "bands")
	n := param(c, "n")
	c.Label("band")
	y := c.GP64()
	c.MOVL(Mem{Base: bands}, y.As32())
	body(Mem{Base: group, Index: y, Scale: 8}, Mem{Base: port}, y)
	c.ADDQ(U8(4), bands)
	c.ADDQ(U8(32), port)
	c.DECQ(n)
	c.JNZ(LabelRef("band"))
	c.VZEROUPPER()
	c.RET()
}
