package kernel

// These tests run the assembly in the interpreter, on any CPU. The AVX2 code
// also runs natively in the other tests, which keeps the interpreter honest.

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

// rows lends a sheet, and returns the address of its first row.
func (m *machine) rows(s *sheet) int { return m.lend(bytesOf(s[:])) + 8*spareRows }

func randomWords(rng *rand.Rand, words []uint64) {
	for i := range words {
		words[i] = rng.Uint64()
	}
}

func TestInterpretedBandAssemblyAgreesWithGo(t *testing.T) {
	const leafCount, stride = 40, 3 * planeBytes
	type state struct {
		now, next sheet
		changed   changes
		leaves    [leafCount * stride / 8]uint64
	}
	m, rng := newMachine(t), rand.New(rand.NewPCG(8, 8))
	for n := 1; n <= 12; n++ {
		var want state
		for _, words := range [][]uint64{want.now[:], want.next[:], want.leaves[:]} {
			randomWords(rng, words)
		}
		clear(want.leaves[:len(want.leaves)/2+n]) // so that some rows are empty
		bands, norths, places, halves := make([]uint8, n, n+1), make([]uint8, n), make([]uint16, n), make([]half, n)
		for i, b := range rng.Perm(stripBands)[:n] {
			bands[i], norths[i], places[i] = uint8(b), uint8(rng.IntN(stripHalves-1)), uint16(rng.IntN(leafCount))
			halves[i] = half(rng.IntN(leafCount)) | half(rng.IntN(leafCount))<<32
		}
		got, columns, plane := want, uint64(1)<<rng.IntN(64), n%3*planeBytes
		check := func(function string, arguments ...int) {
			if m.call(function, arguments...); got != want {
				t.Fatalf("%s differs from Go for %d", function, n)
			}
		}
		list, changed := func() int { return m.lend(bands[:n+1]) }, func() int { return m.lend(got.changed[:]) }

		lifeGeneric(&want.next, &want.now, bands)
		check("lifeAVX2", m.rows(&got.next), m.rows(&got.now), list(), n)
		watchLifeGeneric(&want.now, &want.next, bands, &want.changed, columns)
		check("watchLifeAVX2", m.rows(&got.now), m.rows(&got.next), list(), n, changed(), int(columns))
		loadGeneric(&want.now, &want.next, &want.changed, bytesOf(want.leaves[:])[plane:], stride, halves)
		check("loadAVX2", m.rows(&got.now), m.rows(&got.next), changed(), m.lend(bytesOf(got.leaves[:]))+plane, stride, m.lend(bytesOf(halves)), n)
		want.now.storeGeneric(bytesOf(want.leaves[:])[plane:], stride, places, norths)
		check("storeAVX2", m.rows(&got.now), m.lend(bytesOf(got.leaves[:]))+plane, stride, m.lend(bytesOf(places)), m.lend(norths), n)
	}
}

func TestInterpretedSlabAssemblyAgreesWithGo(t *testing.T) {
	const leafCount = 40
	m, rng := newMachine(t), rand.New(rand.NewPCG(6, 6))
	nearChanges := func(changed *changes) (slabs uint64) {
		for y := range 8 * 64 {
			if changed[y/bandRows]>>(y%bandRows)&1 == 1 {
				slabs |= 1<<(max(y-2, 0)/8) | 1<<((y+2)/8)
			}
		}
		return slabs
	}
	for trial := range 64 {
		var want struct{ now, next sheet }
		randomWords(rng, want.now[:])
		randomWords(rng, want.next[:])
		got, marks := want, bytes.Repeat([]byte{0xff}, 64)
		check := func(function string, wantDue uint64, arguments ...int) {
			arguments = append(arguments, 0) // for the result
			m.call(function, arguments...)
			if function != "loadAVX512" { // a step spoils the last column, each circuit in its own way
				for y := range got.now {
					got.now[y] ^= (got.now[y] ^ want.now[y]) & (1 << 63)
					got.next[y] ^= (got.next[y] ^ want.next[y]) & (1 << 63)
				}
			}
			if due := uint64(arguments[len(arguments)-1]); got != want || due != wantDue {
				t.Fatalf("%s differs from Go in trial %d; %x are due, want %x", function, trial, due, wantDue)
			}
		}

		due, columns := rng.Uint64()&rng.Uint64()|1<<trial, uint64(1)<<(trial%63)
		var bands []uint8
		for b := range uint8(2 * 64) {
			if due>>(b/2)&1 == 1 {
				bands = append(bands, b)
			}
		}
		var changed, loaded changes
		lifeGeneric(&want.next, &want.now, bands)
		check("lifeAVX512", 0, m.rows(&got.next), m.rows(&got.now), int(due))
		watchLifeGeneric(&want.now, &want.next, bands, &changed, columns)
		check("watchLifeAVX512", nearChanges(&changed), m.rows(&got.now), m.rows(&got.next), int(due), m.lend(marks), int(columns))

		leaves, halves := make([]byte, leafCount*planeBytes), make([]half, 1+trial%16)
		for range 1 << (trial % 12) {
			leaves[rng.IntN(len(leaves))] = uint8(rng.Uint32())
		}
		for i := range halves {
			halves[i] = half(rng.IntN(leafCount)) | half(rng.IntN(leafCount))<<32
		}
		loadGeneric(&want.now, &want.next, &loaded, leaves, planeBytes, halves)
		check("loadAVX512", nearChanges(&loaded), m.rows(&got.now), m.rows(&got.next), m.lend(marks), m.lend(leaves), m.lend(bytesOf(halves)), len(halves))
	}
}
