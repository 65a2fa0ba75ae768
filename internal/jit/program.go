// Package jit compiles a straight line of bitwise operations on vectors to AVX2
// machine code, so that a rule's circuit runs in registers.
//
// Build a [Program], and [Program.Assemble] it. The code is a subroutine with no
// branches. It takes an address in each [Base], and changes only the vector
// registers and the places that it was told to.
package jit

// VectorBytes is the size of a value: four lanes of 64 bits.
const VectorBytes = 32

// An Op works on each lane of two values, a and b.
type Op uint8

const (
	And    Op = iota // a & b
	AndNot           // b &^ a
	Or               // a | b
	Xor              // a ^ b
	Add              // a + b
	Fill             // all ones; b must be a
	Halve            // a >> 1; b must be a
	load
)

// A Base is a register that holds an address.
type Base uint8

const (
	Scratch Base = 3 // BX; the code has this space to itself
	Source  Base = 6 // SI
	Target  Base = 7 // DI
)

// A Place is the vector so many bytes from a base. It need not be aligned.
type Place struct {
	Base   Base
	Offset int
}

// A Value is the index of the step that makes it.
type Value int

type step struct {
	op   Op
	a, b Value
	from Place // of a load
}

type store struct {
	to    Place
	value Value
}

// A Program computes some values, and then stores them. The zero value is empty.
type Program struct {
	steps  []step
	known  map[step]Value
	stores []store
}

// Load returns what is in a place at the start.
func (p *Program) Load(from Place) Value { return p.add(step{op: load, from: from}) }

// Apply returns the result of an operation.
func (p *Program) Apply(op Op, a, b Value) Value { return p.add(step{op: op, a: a, b: b}) }

// Store puts a value in a place at the end. The value must not be a mere load of
// another place that is stored to.
func (p *Program) Store(to Place, v Value) { p.stores = append(p.stores, store{to, v}) }

// add makes each step only once.
func (p *Program) add(s step) Value {
	if p.known == nil {
		p.known = map[step]Value{}
	}
	v, ok := p.known[s]
	if !ok {
		v = Value(len(p.steps))
		p.known[s], p.steps = v, append(p.steps, s)
	}
	return v
}

// order lists the operations that the stores and a result need. Each is as late as can be, so that
// few values wait at once.
func (p *Program) order(result Value) (order []Value) {
	seen := make([]bool, len(p.steps))
	var visit func(v Value)
	visit = func(v Value) {
		if s := p.steps[v]; !seen[v] && s.op != load {
			seen[v] = true
			visit(s.a)
			visit(s.b)
			order = append(order, v)
		}
	}
	for _, s := range p.stores {
		visit(s.value)
	}
	visit(result)
	return order
}
