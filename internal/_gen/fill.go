package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// fill writes canon's fillGeneric, with one loop for a shared table and one for a private one.
func fill(c *build.Context) {
	function(c, "fillAVX2", "func(nodes, keys, ids *uint32, n int, misses *uint8, probes *uint64, table, lease *uint32, shared bool) int",
		"is fillGeneric, for n > 0 misses.")
	misses, probes, table := param(c, "misses"), param(c, "probes"), param(c, "table")
	lease, next, node, left := Mem{Base: param(c, "lease")}, c.GP32(), Mem{Base: c.GP64()}, c.GP64()
	c.MOVL(lease, next)
	c.LEAQ(nodeAt(c, param(c, "nodes"), lease), node.Base)
	c.XORQ(left, left)
	// aimAt returns the index and the place of the i-th miss.
	aimAt := func(i reg.Register) (key, at reg.GPVirtual) {
		key, at = c.GP64(), c.GP64()
		c.MOVBQZX(Mem{Base: misses}.Idx(i, 1), key)
		c.MOVL(Mem{Base: probes}.Idx(key, 8), at.As32())
		return key, at
	}

	// loop is given a way to write a slot, which may fail and go to the label taken.
	loop := func(name string, write func(slot Mem, taken LabelRef)) {
		count(c, name, func(i reg.GPVirtual) {
			key, at := aimAt(i)
			slot, taken := Mem{Base: table, Disp: 16}.Idx(at, 4), LabelRef(name+"Taken")
			c.CMPL(slot, U8(0))
			c.JNE(taken)
			c.CMPL(next, lease.Offset(4))
			c.JAE(taken)

			word, quad := c.GP64(), c.XMM()
			c.IMUL3Q(U8(16), key, word)
			c.ADDQ(NewParamAddr("keys", 8), word)
			c.VMOVDQU(Mem{Base: word}, quad)
			c.VMOVDQU(quad, node)
			c.MOVL(I32(-1), node.Offset(16))
			write(slot, taken)

			c.Comment("A row begins with a byte of tag for each slot.")
			c.IMUL3Q(U8(4), at, word)
			c.ANDQ(I8(-64), word)
			c.ANDL(U8(15), at.As32())
			c.ADDQ(word, at)
			c.MOVBQZX(Mem{Base: probes, Disp: 4}.Idx(key, 8), word)
			c.MOVB(word.As8(), Mem{Base: table}.Idx(at, 1))
			c.Load(c.Param("ids"), word)
			c.MOVL(next, Mem{Base: word}.Idx(key, 4))
			c.INCL(next)
			c.ADDQ(U8(nodeBytes), node.Base)
			c.JMP(LabelRef(name + "Next"))

			c.Label(string(taken))
			c.MOVB(key.As8(), Mem{Base: misses}.Idx(left, 1))
			c.INCQ(left)
			c.Label(name + "Next")
		})
		c.MOVL(next, lease)
		c.Store(left, c.ReturnIndex(0))
		c.RET()
	}

	c.CMPB(NewParamAddr("shared", 64), U8(0))
	c.JNE(LabelRef("company"))
	loop("alone", func(slot Mem, _ LabelRef) {
		c.MOVL(next, slot)
		c.PREFETCHT0(node.Offset(lead * nodeBytes))
	})

	// A compare-and-swap waits for its row and its node. Asking for all of them first
	// saves waiting in turn for memory, and for other cores to give up their copies.
	c.Label("company")
	count(c, "own", func(i reg.GPVirtual) {
		_, at := aimAt(i)
		prefetchW(c, Mem{Base: table}.Idx(at, 4))
		c.IMUL3Q(U8(nodeBytes), i, at)
		prefetchW(c, node.Idx(at, 1))
	})
	loop("together", func(slot Mem, taken LabelRef) {
		c.XORL(reg.EAX, reg.EAX)
		c.Instruction(&ir.Instruction{Opcode: "LOCK"})
		c.CMPXCHGL(next, slot)
		c.Instruction(&ir.Instruction{Opcode: "NOP", Inputs: []Op{reg.EAX}}) // avo does not know that it was read
		c.JEQ(LabelRef("won"))
		for word := 0; word < nodeBytes; word += 4 {
			c.MOVL(U32(0), node.Offset(word))
		}
		c.JMP(taken)
		c.Label("won")
	})
}

// prefetchW spells out PREFETCHW (AX), which Go's assembler does not know.
func prefetchW(c *build.Context, line Mem) {
	c.LEAQ(line, reg.RAX)
	for _, b := range []U8{0x0f, 0x0d, 0x08} {
		c.Instruction(&ir.Instruction{Opcode: "BYTE", Operands: []Op{b}, Inputs: []Op{reg.RAX}})
	}
}
