package kernel

import "encoding/binary"

// A sheet is one plane of a strip's cells: a word for each row, with bit x for
// column x. Spare rows at either end let every band read the rows around it.
type sheet [spareRows + stripBands*bandRows + spareRows]uint64

const spareRows = 8 // a cache line

type band = [bandRows]uint64

// changes has a bit for each row of each band.
type changes = [stripBands]uint8

func (s *sheet) band(b uint8) *band { return (*band)(s[spareRows+bandRows*int(b):]) }

// around returns a band with the rows above and below it.
func (s *sheet) around(b uint8) *[bandRows + 2]uint64 {
	return (*[bandRows + 2]uint64)(s[spareRows-1+bandRows*int(b):])
}

// differences returns a mask of the rows in which two bands differ in the given columns.
func differences(a, b *band, columns uint64) uint8 {
	return uint8(bit((a[0]^b[0])&columns != 0) | bit((a[1]^b[1])&columns != 0)<<1 |
		bit((a[2]^b[2])&columns != 0)<<2 | bit((a[3]^b[3])&columns != 0)<<3)
}

// loadGeneric fills two sheets with the same halves, and marks the rows that are
// not empty. Leaf 0 is at the start of plane, and each next one is stride bytes on.
func loadGeneric(now, next *sheet, changed *changes, plane []byte, stride int, halves []half) {
	for i, h := range halves {
		west := (*[planeBytes]byte)(plane[int(uint32(h))*stride:])
		east := (*[planeBytes]byte)(plane[int(h>>32)*stride:])
		for j := range halfBands {
			row := func(y int) uint64 {
				at := 4 * (bandRows*j + y)
				return uint64(binary.LittleEndian.Uint32(west[at:at+4])) | uint64(binary.LittleEndian.Uint32(east[at:at+4]))<<32
			}
			b, r0, r1, r2, r3 := uint8(i*halfBands+j), row(0), row(1), row(2), row(3)
			*now.band(b), *next.band(b) = band{r0, r1, r2, r3}, band{r0, r1, r2, r3}
			changed[b] |= uint8(bit(r0 != 0) | bit(r1 != 0)<<1 | bit(r2 != 0)<<2 | bit(r3 != 0)<<3)
		}
	}
}

// storeGeneric copies the centres of the blocks that start at some halves to a
// plane of the leaves that places names.
func (s *sheet) storeGeneric(plane []byte, stride int, places []uint16, norths []uint8) {
	for i, place := range places {
		out := (*[planeBytes]byte)(plane[int(place)*stride:])
		for y, row := range (*[32]uint64)(s[spareRows+32*int(norths[i])+16:]) {
			binary.LittleEndian.PutUint32(out[4*y:4*y+4], uint32(row>>16))
		}
	}
}

// sendGeneric copies bands to a circuit, and again from a row higher and lower.
func (s *sheet) sendGeneric(to *port, bands []uint8) {
	for i, b := range bands {
		rows, out := s.around(b), to[i*bandRows:][:2*tileWords+bandRows]
		*(*band)(out), *(*band)(out[tileWords:]), *(*band)(out[2*tileWords:]) = band(rows[:]), band(rows[1:]), band(rows[2:])
	}
}

// receiveGeneric copies bands from a circuit, and marks the rows that this
// changes in the given columns.
func (s *sheet) receiveGeneric(from *port, bands []uint8, changed *changes, columns uint64) {
	for i, b := range bands {
		rows := (*band)(from[3*tileWords+i*bandRows:])
		changed[b] |= differences(s.band(b), rows, columns)
		*s.band(b) = *rows
	}
}

// A wideSheet is eight whole blocks side by side, with a row in an AVX-512 register.
type wideSheet [64 * wideLanes]uint64

const wideLanes = 8
