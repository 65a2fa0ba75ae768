package jit

import "testing"

// That the code is right is tested in package kernel, against a circuit's gates.

func TestAFullAdderFusesToTwoInstructions(t *testing.T) {
	var p Program
	a, b, c := p.Load(Place{Source, 0}), p.Load(Place{Source, 8}), p.Load(Place{Source, 16})
	part := p.Apply(Xor, a, b)
	sum, carry := p.Apply(Xor, part, c), p.Apply(Or, p.Apply(And, a, b), p.Apply(And, part, c))

	inputs, wanted := p.plain(), []Value{sum, carry}
	p.fuse(inputs, wanted)
	if n := len(inputs.order(wanted)); n != 2 {
		t.Fatalf("it takes %d instructions", n)
	}
	const parity, majority = 0b10010110, 0b11101000
	if s, c := p.truthTable(sum, inputs[sum]), p.truthTable(carry, inputs[carry]); s != parity || c != majority {
		t.Errorf("the sum's table is %08b, and the carry's %08b", s, c)
	}
}

func TestFusingStopsAtAShift(t *testing.T) {
	var p Program
	a, b := p.Load(Place{Source, 0}), p.Load(Place{Source, 8})
	both := p.Apply(And, a, b)
	result := p.Apply(Xor, p.Apply(Halve, both, both), a)

	inputs, wanted := p.plain(), []Value{result}
	p.fuse(inputs, wanted)
	if n := len(inputs.order(wanted)); n != 3 {
		t.Errorf("it takes %d instructions; want 3", n)
	}
}
