package jit

import (
	"math"
	"slices"
)

// An assembler gives the values of a program registers. When it runs out of them, the
// value that is needed last moves to the scratch space.
type assembler struct {
	machineCode
	held    []Value // by register
	homes   []Place // by value; zero for one that is not in memory
	uses    [][]int // by value, the times at which it has yet to be read
	scratch int     // the bytes in use
}

const registers = 16

// Assemble returns a program's code, which leaves a result in Y0, and the bytes of
// scratch space that it needs.
func (p *Program) Assemble(result Value) (code []byte, scratch int) {
	a := assembler{homes: make([]Place, len(p.steps)), uses: make([][]int, len(p.steps))}
	for v, s := range p.steps {
		a.homes[v] = s.from
	}
	order := p.order(result)
	for time, v := range order {
		a.willRead(time, p.steps[v].a, p.steps[v].b)
	}
	for i, s := range p.stores {
		a.willRead(len(order)+i, s.value)
	}
	a.willRead(len(order)+len(p.stores), result)

	for _, v := range order {
		a.compute(v, p.steps[v])
	}
	for _, s := range p.stores {
		a.store(s.to, a.register(s.value))
		a.didRead(s.value)
	}
	a.load(0, inRegister(a.register(result)))
	return a.finish(), a.scratch
}

func (a *assembler) willRead(time int, values ...Value) {
	for _, v := range values {
		a.uses[v] = append(a.uses[v], time)
	}
}

func (a *assembler) didRead(values ...Value) {
	for _, v := range values {
		a.uses[v] = a.uses[v][1:]
	}
}

func (a *assembler) nextUse(v Value) int {
	if len(a.uses[v]) == 0 {
		return math.MaxInt
	}
	return a.uses[v][0]
}

// compute writes one operation. Its second operand may stay in memory, and does if it is not wanted again.
func (a *assembler) compute(v Value, s step) {
	if s.op != AndNot && !slices.Contains(a.held, s.a) {
		s.a, s.b = s.b, s.a
	}
	first, second := a.register(s.a), inMemory(a.homes[s.b])
	if slices.Contains(a.held, s.b) || len(a.uses[s.b]) > 1 {
		second = inRegister(a.register(s.b))
	}
	a.didRead(s.a, s.b)
	a.apply(s.op, a.claim(v), first, second)
}

// register returns the register of a value, and loads it if need be.
func (a *assembler) register(v Value) int {
	r := slices.Index(a.held, v)
	if r < 0 {
		r = a.claim(v)
		a.load(r, inMemory(a.homes[v]))
	}
	return r
}

// claim finds a register for a value.
func (a *assembler) claim(v Value) int {
	if len(a.held) < registers {
		a.held = append(a.held, v)
		return len(a.held) - 1
	}
	last := slices.MaxFunc(a.held, func(x, y Value) int { return a.nextUse(x) - a.nextUse(y) })
	r := slices.Index(a.held, last)
	if len(a.uses[last]) > 0 && a.homes[last] == (Place{}) {
		a.homes[last] = Place{Scratch, a.scratch}
		a.scratch += VectorBytes
		a.store(a.homes[last], r)
	}
	a.held[r] = v
	return r
}
