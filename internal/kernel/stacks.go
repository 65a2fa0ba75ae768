package kernel

import (
	"github.com/hashlife/hashlife/canon"
	"github.com/hashlife/hashlife/internal/arena"
)

// What happens in a leaf concerns every block that has it, so the south half of
// one block in a batch is often the north half of another. Such blocks form a
// stack, which one lane steps as a whole. Each block after its first then takes
// a third less work, since the margins between them are not stepped twice.
//
//	a b                  a b
//	c d  and  c d  make  c d    three rows of leaves in place of four
//	          e f        e f
const (
	tallest     = 4   // blocks in a stack, which is all that its bits hold
	mostPlanned = 256 // blocks
	noBlock     = mostPlanned
)

// A stack is the indexes of some blocks, from the top, in 16 bits each.
type stack uint64

// A plan deals the blocks of a batch out to sheets. Its loops do not branch on
// what they find, since a wrong guess costs as much as a stack saves.
type plan struct {
	order  []uint32     // the index of each block, in the order of the sheets
	blocks []canon.Quad // in that order
	sizes  []uint8      // how many blocks each sheet takes

	byNorth [1 << 10]uint16 // a lossy table, in which stale entries do no harm
	below   [noBlock + 1]uint16
	stacks  [tallest + 1][mostPlanned]stack // by height
	counts  [tallest + 1]int
}

// make plans a batch of at most mostPlanned blocks. A sheet takes the top blocks
// of four stacks, then their second blocks, and so on; or else two blocks, or one.
func (p *plan) make(blocks []canon.Quad) {
	if clear(p.counts[:]); len(blocks) >= 2*lanes {
		p.link(blocks)
		p.findStacks(len(blocks))
	} else { // no sheet could have four stacks of two
		for i := range blocks {
			p.add(stack(i), 1)
		}
	}
	order, sizes := p.order[:0], p.sizes[:0]
	for height := tallest; height > 0; height-- {
		stacks := p.stacks[height][:p.counts[height]]
		for ; len(stacks) >= lanes; stacks = stacks[lanes:] {
			for y := range height {
				order = append(order, stacks[0].at(y), stacks[1].at(y), stacks[2].at(y), stacks[3].at(y))
			}
			sizes = append(sizes, uint8(lanes*height))
		}
		for _, s := range stacks { // too few to fill a sheet
			if half := height / 2; half > 0 {
				p.add(s, half)
				p.add(s>>(16*half), height-half)
			} else {
				order = append(order, s.at(0))
			}
		}
	}
	for _, size := range [...]int{2, 1} {
		if len(blocks)&size != 0 {
			sizes = append(sizes, uint8(size))
		}
	}
	p.order, p.sizes, p.blocks = order, sizes, arena.Resized(p.blocks, len(blocks))
	for i, from := range order {
		p.blocks[i] = blocks[from]
	}
}

func (s stack) at(y int) uint32 { return uint32(uint16(s >> (16 * y & 63))) }

func (p *plan) add(s stack, height int) {
	p.stacks[height][p.counts[height]] = s
	p.counts[height]++
}

// link finds the block below each. None is below two. Empty halves are left
// out, since they would close a ring around every lone object.
func (p *plan) link(blocks []canon.Quad) {
	slot := func(half uint64) *uint16 { return &p.byNorth[half*0x9E3779B97F4A7C15>>54] }
	north := func(i int) uint64 { return uint64(blocks[i][0]) | uint64(blocks[i][1])<<32 }
	for i := range blocks {
		*slot(north(i)) = uint16(i)
	}
	for i := range blocks {
		south := uint64(blocks[i][2]) | uint64(blocks[i][3])<<32
		listed := int(*slot(south))
		*slot(south) = noBlock
		j := min(listed, len(blocks)-1)
		fits := bit(j == listed) & bit(north(j) == south) & bit(south != 0)
		p.below[i] = uint16(noBlock + (j-noBlock)*fits)
	}
	p.below[noBlock] = noBlock
}

// findStacks puts each of n linked blocks in one stack.
func (p *plan) findStacks(n int) {
	var covered [noBlock + 1]uint8
	var tops [mostPlanned + 1]uint16
	for _, j := range p.below[:n] {
		covered[j] = 1
	}
	found := 0
	for i, c := range covered[:n] {
		tops[found] = uint16(i)
		found += int(1 - c)
	}
	stacked := 0
	for next := 0; next < found; next++ {
		a := tops[next]
		b := p.below[a]
		c := p.below[b]
		d := p.below[c]
		height := int(tallest - b/noBlock - c/noBlock - d/noBlock)
		p.add(stack(a)|stack(b)<<16|stack(c)<<32|stack(d)<<48, height)
		stacked += height
		tops[found] = p.below[d]
		found += int(1 - p.below[d]/noBlock)
	}
	if stacked < n { // some lie below one another in a ring
		var taken [noBlock + 1]bool
		for _, i := range tops[:found] {
			for range tallest {
				taken[i], i = true, p.below[i]
			}
		}
		for i := range n {
			if !taken[i] {
				p.add(stack(i), 1)
			}
		}
	}
}
