package main

import (
	"github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// bands moves bands of four rows, a register each, between a group of blocks and
// a circuit's port. See internal/kernel/planes.go.
func bands(c *build.Context) {
	const arguments = "group, port *uint64, bands *uint32, n int"
	v := avx2(c)

	function(c, "sendAVX2", "func("+arguments+")", "is sendGeneric, for n > 0 bands.")
	eachBand(c, func(band, port Mem, _ reg.GPVirtual) {
		for i := range 3 {
			v.move(v.load(band.Offset(8*(i-1))), port.Offset(i*tileBytes))
		}
	})

	function(c, "receiveAVX2", "func("+arguments+", columns uint64, changed *uint64)", "is receiveGeneric, for n > 0 bands.")
	changed := param(c, "changed")
	columns, zero := c.YMM(), c.YMM()
	argument, err := c.Param("columns").Resolve()
	if err != nil {
		panic(err)
	}
	c.VPBROADCASTQ(argument.Addr, columns)
	c.VPXOR(zero, zero, zero)
	eachBand(c, func(band, port Mem, y reg.GPVirtual) {
		rows := v.load(port.Offset(3 * tileBytes))
		same := v.and(columns, v.xor(band, rows))
		v.move(rows, band)
		c.VPCMPEQQ(zero, same, same)
		mask := c.GP64()
		c.VMOVMSKPD(same, mask.As32())
		c.XORQ(U8(0b1111), mask)
		c.SHLXQ(y, mask, mask)
		c.SHRQ(U8(6), y)
		c.ORQ(mask, Mem{Base: changed, Index: y, Scale: 8})
	})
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
