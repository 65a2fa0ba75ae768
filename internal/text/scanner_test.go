package text

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestScannerKeepsItsPlaceThroughLinesAndBlocks(t *testing.T) {
	long := strings.Repeat("x", 200_000)
	s := NewScanner(iotest.HalfReader(strings.NewReader("ab\r\n" + long + "\ncd\nefg\nh")))
	for _, want := range []string{"ab", long} {
		if got, ok := s.Line(); !ok || string(got) != want {
			t.Fatalf("Line = %.20q, %v, want %.20q", got, ok, want)
		}
	}
	s.Skip(len(s.Peek(5)))
	if got, want := s.Place(), (Place{4, 3}); got != want || string(s.PeekLine()) != "g" {
		t.Errorf("the place is %v before %q, want %v before g", got, s.PeekLine(), want)
	}
	if rest, err := io.ReadAll(s); string(rest) != "g\nh" || err != nil || s.Err() != nil {
		t.Errorf("the rest is %q, %v", rest, err)
	}
}

func TestScannerNeverReturnsALineThatAFailureCutShort(t *testing.T) {
	s := NewScanner(io.MultiReader(strings.NewReader("12 3"), iotest.ErrReader(io.ErrUnexpectedEOF)))
	if line, ok := s.Line(); ok || !errors.Is(s.Err(), io.ErrUnexpectedEOF) {
		t.Errorf("Line = %q, %v with error %v", line, ok, s.Err())
	}
}
