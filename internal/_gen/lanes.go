package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// lanes moves cells between two-state leaves and a sheet: 64 rows of four 64-bit
// lanes. Lanes never meet, so each can step a block of its own. Two blocks take
// two lanes each and a lone block all four; see internal/kernel/sheet.go.
func lanes(c *build.Context) {
	for _, blocks := range []int{4, 2, 1} {
		gather(c, fmt.Sprint("gather", blocks), blocks, 0)
		scatter(c, blocks)
	}
	gather(c, "gatherSouth", 4, 32)
	prefetch(c)
}

const (
	sheetRow = 32 // bytes in a row of a sheet
	leafRow  = 4  // bytes in a row of a leaf's plane
)

// strip says which block a lane holds, and which of the block's rows comes first.
func strip(blocks, lane int) (block, top int) {
	share := 4 / blocks
	return lane / share, lane % share * 8 * blocks
}

// leafAddress returns the address of the two-state leaf named by ids[i].
func leafAddress(c *build.Context, leaves, ids reg.Register, i int) reg.Register {
	address := c.GP64()
	c.MOVL(Mem{Base: ids, Disp: 4 * i}, address.As32())
	c.SHLQ(U8(7), address)
	c.ADDQ(leaves, address)
	return address
}

func gather(c *build.Context, name string, blocks, firstRow int) {
	function(c, name, "func(rows *uint64, leaves *byte, ids *uint32)",
		fmt.Sprintf("fills rows %d to %d from the %d leaves named by ids.", firstRow, 31+8*blocks, 4*blocks))
	rows := param(c, "rows")
	leaves := param(c, "leaves")
	ids := param(c, "ids")

	// A leaf's address is found when a lane first reaches the leaf.
	addresses := map[int]reg.Register{}
	fourRows := func(lane, side, y int) Mem {
		block, top := strip(blocks, lane)
		y += top
		i := 4*block + 2*(y/32) + side
		if addresses[i] == nil {
			addresses[i] = leafAddress(c, leaves, ids, i)
		}
		return Mem{Base: addresses[i], Disp: y % 32 * leafRow}
	}

	for y := firstRow; y < 32+8*blocks; y += 4 {
		c.Commentf("Rows %d to %d.", y, y+3)
		// joined[lane][i] has whole rows y+2i and y+2i+1 of lane, then of lane+2.
		var joined [2][2]reg.VecVirtual
		for lane := range joined {
			west, east := c.YMM(), c.YMM()
			for side, v := range []reg.VecVirtual{west, east} {
				c.VBROADCASTI128(fourRows(lane, side, y), v)
				c.VINSERTI128(U8(1), fourRows(lane+2, side, y), v, v)
			}
			joined[lane] = [2]reg.VecVirtual{c.YMM(), c.YMM()}
			c.VPUNPCKLDQ(east, west, joined[lane][0])
			c.VPUNPCKHDQ(east, west, joined[lane][1])
		}
		for i := range 4 {
			row := c.YMM()
			if i%2 == 0 {
				c.VPUNPCKLQDQ(joined[1][i/2], joined[0][i/2], row)
			} else {
				c.VPUNPCKHQDQ(joined[1][i/2], joined[0][i/2], row)
			}
			c.VMOVDQU(row, Mem{Base: rows, Disp: (y + i) * sheetRow})
		}
	}
	c.VZEROUPPER()
	c.RET()
}

func scatter(c *build.Context, blocks int) {
	function(c, fmt.Sprint("scatter", blocks), "func(dst *byte, rows *uint64, places *uint32)",
		fmt.Sprintf("copies the centre of what gather%d laid out to the leaves of dst that places names.", blocks))
	rows, dst, places := param(c, "rows"), param(c, "dst"), param(c, "places")
	addresses := make([]reg.Register, blocks)
	for i := range addresses {
		addresses[i] = leafAddress(c, dst, places, i)
	}
	fourRows := func(lane, y int) Mem {
		block, top := strip(blocks, lane)
		return Mem{Base: addresses[block], Disp: (top + y) * leafRow}
	}

	const evenWords, oddWords = U8(0b10_00_10_00), U8(0b11_01_11_01)
	for y := 0; y < 8*blocks; y += 4 {
		c.Commentf("Rows %d to %d.", y, y+3)
		var v [4]reg.VecVirtual
		for i := range v {
			v[i] = c.YMM()
			c.VMOVDQU(Mem{Base: rows, Disp: (16 + y + i) * sheetRow}, v[i])
			c.VPSRLQ(U8(16), v[i], v[i])
		}
		c.VSHUFPS(evenWords, v[1], v[0], v[0])
		c.VSHUFPS(evenWords, v[3], v[2], v[2])
		for lane, words := range []U8{evenWords, oddWords} {
			out := c.YMM()
			c.VSHUFPS(words, v[2], v[0], out)
			c.VMOVDQU(out.AsX(), fourRows(lane, y))
			c.VEXTRACTI128(U8(1), out, fourRows(lane+2, y))
		}
	}
	c.VZEROUPPER()
	c.RET()
}

func prefetch(c *build.Context) {
	function(c, "prefetch", "func(plane *byte, stride int, ids *uint32, n int)",
		"asks the cache for one plane of each of the n > 0 leaves named by ids.")
	plane := param(c, "plane")
	stride := param(c, "stride")
	ids := param(c, "ids")
	n := param(c, "n")
	c.Label("leaf")
	offset := c.GP64()
	c.MOVL(Mem{Base: ids}, offset.As32())
	c.IMULQ(stride, offset)
	c.PREFETCHT0(Mem{Base: plane, Index: offset, Scale: 1})
	c.PREFETCHT0(Mem{Base: plane, Index: offset, Scale: 1, Disp: 64})
	c.ADDQ(U8(4), ids)
	c.DECQ(n)
	c.JNZ(LabelRef("leaf"))
	c.RET()
}
