package soup

import (
	"bytes"
	"fmt"
	"io"
	"math/bits"
	"strconv"
)

// splitMix64 is the state of the generator.
type splitMix64 uint64

func (s *splitMix64) next() uint64 {
	*s += 0x9e3779b97f4a7c15
	z := uint64(*s)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// RLE returns the soup as an RLE file, made a row at a time as it is read.
func (s Soup) RLE() io.Reader {
	r := &reader{soup: s, random: splitMix64(s.Seed)}
	fmt.Fprintf(&r.text, "#N %s\nx = %d, y = %d, rule = B3/S23\n", s, s.Width, s.Height)
	return r
}

type reader struct {
	soup   Soup
	random splitMix64
	rows   int          // made so far
	text   bytes.Buffer // made, and not yet read
}

func (r *reader) Read(p []byte) (int, error) {
	for r.text.Len() < len(p) && r.rows < r.soup.Height {
		r.rows++
		end := "$\n"
		if r.rows == r.soup.Height {
			end = "!\n"
		}
		r.text.Write(append(r.appendRow(r.text.AvailableBuffer()), end...))
	}
	return r.text.Read(p)
}

// appendRow writes each output of the generator on a line of its own.
func (r *reader) appendRow(text []byte) []byte {
	for x := 0; x < r.soup.Width; x += 64 {
		if x > 0 {
			text = append(text, '\n')
		}
		cells := r.random.next()
		for left := min(64, r.soup.Width-x); left > 0; {
			state := cells & 1
			run := min(left, bits.TrailingZeros64(cells^-state)) // -1 flips every bit
			if run > 1 {
				text = strconv.AppendInt(text, int64(run), 10)
			}
			text = append(text, "bo"[state])
			cells >>= run
			left -= run
		}
	}
	return text
}
