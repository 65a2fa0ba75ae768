package format

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
)

// This file only saves time, on macrocell files as programs write them. Nodes refer
// to others all over the list, so it looks up many at once, and their waits overlap.

// longest is as much of a line as the parsers here look at.
const longest = 80

// takeCommon reads the lines that come next, as long as they are valid and spelt in the usual way.
func (m *macrocell) takeCommon() {
	for m.takeSome() > 0 {
		m.buildAhead()
	}
}

// takeSome reads a few such lines, and returns how many.
func (m *macrocell) takeSome() int {
	const mostLines = 64
	var ends [1 + mostLines]int
	text, first := m.in.Peek(mostLines*longest), m.count
	labels, nodes := m.nodes.labels.Items, m.nodes.parts.Items
	lines := 0
	for most := min(mostLines, min(m.nodes.room, math.MaxInt32)-first); lines < most && ends[lines]+longest <= len(text); lines++ {
		line, n, size := (*[longest]byte)(text[ends[lines]:]), first+lines, 0
		if line[0] < '0' {
			labels[n], size = drawn|3, commonPicture(line, &nodes[n])
		} else {
			labels[n], size = commonNode(line, &nodes[n], uint64(n))
		}
		if size == 0 {
			break
		}
		ends[lines+1] = ends[lines] + size
	}
	for ; m.count < first+lines; m.count++ {
		b := labels[m.count]
		if b&drawn == 0 && !hold(labels, &nodes[m.count], b-1) {
			break
		}
		m.hasPictures, m.hasSpecks = m.hasPictures || b&drawn != 0, m.hasSpecks || b < 3
	}
	m.in.Skip(ends[m.count-first])
	return m.count - first
}

// hold flags the quarters of a node, and reports whether they are of a level.
func hold(labels []label, node *parts, level label) bool {
	wrong := uint64(0)
	for _, part := range node {
		wrong |= uint64(part) * uint64(labels[part]%drawn^level)
		labels[part] |= held
	}
	return wrong == 0
}

// commonNode parses node n, if it is above level 1, and returns the size of its line or else
// zero. It reads each number whole, and so has no length to guess.
func commonNode(line *[longest]byte, node *parts, n uint64) (label, int) {
	const zeros, tops = 0x3030303030303030, 0x8080808080808080
	var numbers [5]uint64
	at := 0
	for field, after := range [...]byte{' ', ' ', ' ', ' ', '\n'} {
		digits := binary.LittleEndian.Uint64(line[at&63:]) ^ zeros
		size := bits.TrailingZeros64((digits+0x7676767676767676|digits)&tops) / 8 // up to the first byte above 9
		if at += size + 1; size == 0 || line[(at-1)&63] != after {
			return 0, 0
		}
		digits <<= (64 - 8*size) & 63
		digits = digits * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
		digits = digits * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
		numbers[field] = digits * (10000<<32 + 1) >> 32
	}
	if numbers[0] < 2 || numbers[0] > maxLevel || max(numbers[1], numbers[2], numbers[3], numbers[4]) >= n {
		return 0, 0
	}
	node[0], node[1], node[2], node[3] = uint32(numbers[1]), uint32(numbers[2]), uint32(numbers[3]), uint32(numbers[4])
	return label(numbers[0]), at
}

// commonPicture is likewise for a picture whose rows all end with $. It reads each row whole.
func commonPicture(line *[longest]byte, node *parts) int {
	const ones = 0x0101010101010101
	cells, at := uint64(0), 0
	for y := 0; y < 8 && line[at] != '\n'; y++ {
		row := binary.LittleEndian.Uint64(line[at:]) ^ '.'*ones // a star leaves 4
		size := bits.TrailingZeros64(row&^(4*ones)) / 8
		if at += size + 1; line[at-1] != '$' {
			return 0
		}
		cells |= row & (1<<(8*size) - 1) / 4 * 0x0102040810204080 >> 56 << (8 * y)
	}
	if at == 0 || line[at] != '\n' {
		return 0
	}
	*node = parts{uint32(cells), uint32(cells >> 32)}
	return at + 1
}

// buildAhead interns the latest chunk while it is still in the processor's cache, and
// while another thread unpacks the next. It bets that the rest of the file will need
// those nodes, and no other kind of leaf.
func (m *macrocell) buildAhead() {
	if m.count-m.built < chunkNodes || m.hasFrames || !m.onlyPictures() {
		return
	}
	if budget := m.Forest.Budget(); budget.Used() < budget.Limit()/memoryFraction {
		_ = m.internChunk() // build will try again
	}
}

// onlyPictures reports whether paintPictures can be used.
func (m *macrocell) onlyPictures() bool {
	return m.Forest.Shape.Planes > 0 && !m.hasSpecks && !m.nodes.onDisk()
}

// paintPictures is paint for leaves of bit planes that are made of sixteen pictures each.
func (m *macrocell) paintPictures(leaves []byte, all []uint32) {
	const few = 32
	var quarters [few]parts
	var sixteenths [4 * few]parts
	var pictures [16 * few]uint64
	nodes, size := m.nodes.parts.Items, m.Forest.Shape.Bytes()
	for some := range slices.Chunk(all, few) {
		for i, n := range some {
			quarters[i] = nodes[n]
		}
		for i := range uint(4 * len(some)) {
			sixteenths[i] = nodes[quarters[i/4%few][i%4]]
		}
		for i := range uint(4 * len(some)) {
			cells := func(j int) uint64 {
				picture := &nodes[sixteenths[i][j]]
				return uint64(picture[0]) | uint64(picture[1])<<32
			}
			four := (*[4]uint64)(pictures[4*i:])
			four[0], four[1], four[2], four[3] = cells(0), cells(1), cells(2), cells(3)
		}
		for i := range some {
			for y, first := range [...]int{0, 2, 8, 10} {
				p := pictures[16*i+first:]
				paintFour((*[32]byte)(leaves[32*y:]), p[0], p[1], p[4], p[5])
			}
			leaves = leaves[size:]
		}
	}
}

// paintFour draws four pictures side by side. A picture has a byte for each
// row, and a row of a leaf one for each picture.
func paintFour(rows *[32]byte, a, b, c, d uint64) {
	const bytes, pairs = 0x00ff00ff00ff00ff, 0x0000ffff0000ffff
	evenWest, evenEast := a&bytes|b<<8&^bytes, c&bytes|d<<8&^bytes
	oddWest, oddEast := a>>8&bytes|b&^bytes, c>>8&bytes|d&^bytes
	put := func(row int, both uint64) {
		binary.LittleEndian.PutUint32(rows[4*row:], uint32(both))
		binary.LittleEndian.PutUint32(rows[4*row+16:], uint32(both>>32))
	}
	put(0, evenWest&pairs|evenEast<<16&^pairs)
	put(1, oddWest&pairs|oddEast<<16&^pairs)
	put(2, evenWest>>16&pairs|evenEast&^pairs)
	put(3, oddWest>>16&pairs|oddEast&^pairs)
}
