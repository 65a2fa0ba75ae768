package text

import (
	"bytes"
	"io"
	"slices"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// toUTF8 decodes r if its first bytes show it to be UTF-16 or UTF-32.
func toUTF8(r io.Reader) io.Reader {
	head := make([]byte, 256)
	n := 0
	for n < len(head) {
		m, err := io.ReadAtLeast(r, head[n:], 1)
		if n += m; err != nil {
			r = failed{err}
			break
		}
	}
	r = io.MultiReader(bytes.NewReader(head[:n]), r)
	if e := wideEncoding(head[:n]); e != nil {
		return e.NewDecoder().Reader(r)
	}
	return r
}

// wideEncoding knows an encoding by its byte order mark or, failing that, by
// the zero bytes that ASCII characters have in it.
func wideEncoding(head []byte) encoding.Encoding {
	shape := make([]byte, len(head))
	for i, b := range head {
		shape[i] = b
		if b >= '\t' && b <= '~' {
			shape[i] = 'a'
		}
	}
	starts := func(mark, ascii string) bool {
		return bytes.HasPrefix(head, []byte(mark)) || bytes.HasPrefix(shape, []byte(ascii))
	}
	switch {
	case starts("\xff\xfe\x00\x00", "a\x00\x00\x00"):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case starts("\x00\x00\xfe\xff", "\x00\x00\x00a"):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case starts("\xff\xfe", "a\x00a\x00"):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case starts("\xfe\xff", "\x00a\x00a"):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	// The text may start with other characters, such as a curly quotation mark.
	pairs := map[string]int{}
	for pair := range slices.Chunk(shape, 2) {
		if pair[0] == 0 || pair[len(pair)-1] == 0 {
			pairs[string(pair)]++
		}
	}
	switch little, big, least := pairs["a\x00"], pairs["\x00a"], max(2, len(head)/32); {
	case pairs["\x00\x00"] > 0: // padding, or no text at all
	case little >= least && little > 4*big:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case big >= least && big > 4*little:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// failed is a reader that has already met its error, or its end.
type failed struct{ err error }

func (f failed) Read([]byte) (int, error) { return 0, f.err }
