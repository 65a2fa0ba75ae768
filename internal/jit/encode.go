package jit

import "encoding/binary"

// machineCode writes AVX2 instructions. All have one form, in the terms of Intel's manual:
//
//	C4 | R̄ X̄ B̄ 00001 | 0 v̄v̄v̄v̄ 1 pp | opcode | mod reg r/m | offset, if r/m is memory
type machineCode []byte

// An opcode has its prefix, pp, in its high byte.
type opcode uint16

const (
	vmovdquLoad  opcode = 0x26f
	vmovdquStore opcode = 0x27f
)

// These are VPAND, VPANDN, VPOR, VPXOR, VPADDQ, VPCMPEQD and VPSRLQ.
var opcodes = [...]opcode{And: 0x1db, AndNot: 0x1df, Or: 0x1eb, Xor: 0x1ef, Add: 0x1d4, Fill: 0x176, Halve: 0x173}

// An operand is the r/m of an instruction.
type operand struct {
	register int // a vector register, or a base
	memory   bool
	offset   int
}

func inRegister(r int) operand { return operand{register: r} }
func inMemory(p Place) operand { return operand{int(p.Base), true, p.Offset} }

func (c *machineCode) load(r int, from operand) { c.write(vmovdquLoad, r, 0, from) }
func (c *machineCode) store(to Place, r int)    { c.write(vmovdquStore, r, 0, inMemory(to)) }

func (c *machineCode) apply(op Op, out, a int, b operand) {
	if op == Halve {
		const right = 2 // in a shift, reg gives the direction and vvvv the result
		c.write(opcodes[op], right, out, b)
		*c = append(*c, 1)
	} else {
		c.write(opcodes[op], out, a, b)
	}
}

func (c *machineCode) write(op opcode, reg, vvvv int, rm operand) {
	mod := 0b11
	if rm.memory {
		mod = 0b10
	}
	*c = append(*c, 0xc4, byte(0b111_00001^reg/8<<7^rm.register/8<<5), byte((15-vvvv)<<3|1<<2)|byte(op>>8),
		byte(op), byte(mod<<6|reg%8<<3|rm.register%8))
	if rm.memory {
		*c = binary.LittleEndian.AppendUint32(*c, uint32(rm.offset))
	}
}

func (c *machineCode) finish() []byte {
	const ret = 0xc3
	return append(*c, ret)
}
