package format

import (
	"encoding/binary"
	"math"
	"math/bits"
	"sync/atomic"
)

// This file only saves time, on macrocell files as programs write them.

// commonNode is node for a line that is valid and spelt in the usual way, and
// reports false for any other. It reads each number whole, and so has no length to guess.
func (m *macrocell) commonNode(line []byte) bool {
	const zeros, tops = 0x3030303030303030, 0x8080808080808080
	labels, count := m.nodes.labels.Items, uint64(m.count)
	if m.count >= min(m.nodes.room, math.MaxInt32) || cap(line) < len(line)+8 {
		return false
	}
	var numbers [5]uint64
	padded, at := line[:len(line)+8], 0
	for field := range numbers {
		if at >= len(line) || field > 0 && line[at-1] != ' ' {
			return false
		}
		digits := binary.LittleEndian.Uint64(padded[at:]) ^ zeros
		size := bits.TrailingZeros64((digits+0x7676767676767676|digits)&tops) / 8 // up to the first byte above 9
		if size == 0 {
			return false
		}
		digits <<= (64 - 8*size) & 63
		digits = digits * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
		digits = digits * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
		numbers[field], at = digits*(10000<<32+1)>>32, at+size+1
	}
	level := numbers[0]
	if at != len(line)+1 || level < 2 || level > maxLevel || max(numbers[1], numbers[2], numbers[3], numbers[4]) >= count {
		return false
	}
	node, wrong := &m.nodes.parts.Items[count], uint64(0)
	for i, part := range numbers[1:] {
		wrong |= part * (uint64(labels[part].level()) ^ (level - 1))
		node[i] = uint32(part)
	}
	if wrong == 0 {
		labels[count] = label(level)
		m.count++
	}
	return wrong == 0
}

// paintPictures is paint for a leaf of bit planes that is made of sixteen
// pictures.
func (m *macrocell) paintPictures(leaf []byte, n uint32) {
	nodes := m.nodes.parts.Items
	var pictures [4][4]uint64 // by row and column
	for i, quarter := range &nodes[n] {
		for j, picture := range &nodes[quarter] {
			pictures[i&2+j>>1][i&1*2+j&1] = uint64(nodes[picture][0]) | uint64(nodes[picture][1])<<32
		}
	}
	for y := range pictures { // a picture has a byte for each row, and a row of the leaf one for each picture
		const bytes, pairs = 0x00ff00ff00ff00ff, 0x0000ffff0000ffff
		p, rows := &pictures[y], (*[32]byte)(leaf[32*y:])
		evenWest, evenEast := p[0]&bytes|p[1]<<8&^bytes, p[2]&bytes|p[3]<<8&^bytes
		oddWest, oddEast := p[0]>>8&bytes|p[1]&^bytes, p[2]>>8&bytes|p[3]&^bytes
		put := func(row int, both uint64) {
			binary.LittleEndian.PutUint32(rows[4*row:], uint32(both))
			binary.LittleEndian.PutUint32(rows[4*row+16:], uint32(both>>32))
		}
		put(0, evenWest&pairs|evenEast<<16&^pairs)
		put(1, oddWest&pairs|oddEast<<16&^pairs)
		put(2, evenWest>>16&pairs|evenEast&^pairs)
		put(3, oddWest>>16&pairs|oddEast&^pairs)
	}
}

// fetchQuarters reads the quarters of some nodes, so that the waits for memory
// overlap. The compiler keeps an atomic load that is not used.
func (m *macrocell) fetchQuarters(batch []uint32) {
	if nodes := m.nodes.parts.Items; !m.nodes.onDisk() {
		for _, n := range batch {
			for _, quarter := range &nodes[n] {
				atomic.LoadUint32(&nodes[quarter][0])
			}
		}
	}
}
