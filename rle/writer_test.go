package rle

import (
	"bytes"
	"errors"
	"io"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func write(t testing.TB, h Header, states int, runs []Run) string {
	t.Helper()
	var out strings.Builder
	w := NewWriter(&out, h, states)
	for _, run := range runs {
		w.Write(run)
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestWriterLaysOutItemsAsGollyDoes(t *testing.T) {
	var dots []Run
	for x := range int64(36) {
		dots = append(dots, Run{2 * x, 0, 1, 1})
	}
	for _, c := range []struct {
		states int
		runs   []Run
		want   string
	}{
		{2, nil, "!"},
		{2, []Run{{1, 0, 1, 1}, {2, 0, 11, 1}, {13, 0, 5, 0}, {0, 3, 1, 1}}, "b12o3$o!"},
		{256, []Run{{1, 0, 1, 24}, {2, 0, 2, 25}, {4, 0, 1, 255}}, ".X2pAyO!"},
		{2, dots, strings.Repeat("ob", 35) + "\no!"},
		{3, dots, strings.Repeat("A.", 34) + "A\n.A!"},
	} {
		if got, want := write(t, Header{}, c.states, c.runs), "x = 0, y = 0\n"+c.want+"\n"; got != want {
			t.Errorf("%v = %q, want %q", c.runs, got, want)
		}
	}
}

func TestASizeThatCannotBeReadBackIsRefused(t *testing.T) {
	for _, h := range []Header{{Width: -1}, {Height: -1}, {Width: MaxSize + 1}} {
		if NewWriter(new(strings.Builder), h, 2).Close() == nil {
			t.Errorf("a size of %d by %d was written", h.Width, h.Height)
		}
	}
}

func TestAHeaderSurvivesWriting(t *testing.T) {
	want := Header{
		Name: "A", Author: "B", Comments: []string{" c ", "", "XRLE Pos=1,1", head, strings.Repeat("é", 30000), "d"},
		Width: 1, Height: 2, X: big.NewInt(-3), Y: big.NewInt(4), Generation: new(big.Int).Lsh(big.NewInt(1), 65536),
		Rule: "Foo:T5,6", Definition: "@RULE Foo\n\n```\n\t# e\n@TABLE\n",
	}
	file := write(t, want, 3, nil)
	if r, _ := mustRead(t, file); !reflect.DeepEqual(r.Header(), want) {
		t.Errorf("got %.80v, want %.80v", r.Header(), want)
	}
	for line := range strings.Lines(file) {
		if len(line) >= 20000 {
			t.Errorf("a line of %d bytes is too long for Golly", len(line))
		}
	}
}

func TestTextCannotBreakOutOfItsLine(t *testing.T) {
	const hostile = "a\n9o!\r9o!\u20289o!"
	_, got := mustRead(t, write(t, Header{Name: hostile, Author: hostile, Comments: []string{hostile}, Rule: hostile}, 2, nil))
	if len(got) > 0 {
		t.Errorf("text became the cells %v", got)
	}
}

func TestWriterRefusesRunsThatRLECannotHold(t *testing.T) {
	for _, run := range []Run{{5, 4, 1, 1}, {6, 5, 1, 1}, {-1, 6, 1, 1}, {0, 6, -1, 1}, {1, 6, MaxSize, 1}, {0, 6, 1, 2}} {
		w := NewWriter(io.Discard, Header{}, 2)
		if err := w.Write(Run{5, 5, 2, 1}); err != nil {
			t.Fatal(err)
		}
		if w.Write(run) == nil || w.Close() == nil {
			t.Errorf("%v after {5 5 2 1} is accepted", run)
		}
	}
}

func merged(runs []Run) (out []Run) {
	for _, run := range runs {
		if n := len(out) - 1; n >= 0 && run == (Run{out[n].X + out[n].Length, out[n].Y, run.Length, out[n].State}) {
			out[n].Length += run.Length
		} else {
			out = append(out, run)
		}
	}
	return out
}

func FuzzReadThenWriteKeepsEveryCell(f *testing.F) {
	for _, in := range pastes[:len(pastes)-1] {
		f.Add(in)
	}
	for in := range faults {
		f.Add(in)
	}
	f.Add(string(soup(1)))
	f.Add("x = 0, y = 20000000000000000000, rule = Day & Night\no!")
	f.Fuzz(func(t *testing.T, in string) {
		r, runs, err := read(strings.NewReader(in))
		if err != nil {
			if _, ok := errors.AsType[*SyntaxError](err); !ok || strings.ContainsAny(err.Error(), "\n\x1b") {
				t.Fatalf("%q gives %q, want a SyntaxError of one line", in, err)
			}
			return
		}
		h := r.Header()
		h.Width, h.Height = min(h.Width, MaxSize), min(h.Height, MaxSize) // a header may claim any size
		if _, got := mustRead(t, write(t, h, 256, runs)); !slices.Equal(got, merged(runs)) {
			t.Errorf("%q = %v, and %v after writing", in, runs, got)
		}
	})
}

func BenchmarkWrite(b *testing.B) {
	file := soup(1 << 20)
	_, runs, _ := read(bytes.NewReader(file))
	b.SetBytes(int64(len(file)))
	for b.Loop() {
		write(b, Header{}, 2, runs)
	}
}
