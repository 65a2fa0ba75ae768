package rle

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/big"
	"strconv"
	"strings"

	"github.com/hashlife/hashlife/internal/text"
)

const lineWidth = 70

// A Writer writes one pattern.
type Writer struct {
	out        *bufio.Writer
	states     int
	definition string
	line       []byte
	x, y       int64 // where the items so far have led
	pending    Run   // not yet written, since the next run may continue it
	err        error
}

// NewWriter starts a pattern for a rule with the given number of states: with
// two the symbols are b and o, with more they are a dot and capitals. Control
// characters in the header's text are escaped, so each part keeps to its line.
func NewWriter(dst io.Writer, h Header, states int) *Writer {
	w := &Writer{out: bufio.NewWriter(dst), states: states, definition: h.Definition}
	extras := ""
	if h.X != nil || h.Y != nil {
		extras += fmt.Sprintf(" Pos=%d,%d", cmp.Or(h.X, new(big.Int)), cmp.Or(h.Y, new(big.Int)))
	}
	if h.Generation != nil && h.Generation.Sign() != 0 {
		if len(extras) > 1000 { // Golly cannot read a very long line
			extras += "\n" + extended
		}
		extras += fmt.Sprintf(" Gen=%d", h.Generation)
	}
	if extras != "" {
		fmt.Fprintf(w.out, "%s%s\n", extended, extras)
	}
	notes := text.Notes{Name: h.Name, Author: h.Author, Comments: h.Comments}
	fmt.Fprintf(w.out, "%sx = %d, y = %d", notes.Tagged(), h.Width, h.Height)
	if h.Rule != "" {
		fmt.Fprintf(w.out, ", rule = %s", text.Escape(h.Rule))
	}
	w.err = w.out.WriteByte('\n')
	if min(h.Width, h.Height) < 0 || max(h.Width, h.Height) > MaxSize {
		w.err = fmt.Errorf("rle: the size %d by %d is out of range", h.Width, h.Height)
	}
	if strings.ContainsAny(h.Rule, " \t") {
		w.err = fmt.Errorf("rle: the rule %s has a space in it", text.Excerpt(h.Rule))
	}
	return w
}

// Write adds a run. Runs must come in reading order, at no negative position,
// and not overlap. Runs of dead cells need not be given. After an error the
// Writer does nothing but return it again.
func (w *Writer) Write(run Run) error {
	p := &w.pending
	switch {
	case w.err != nil, run.State == 0, run.Length == 0:
	case run.X < 0 || run.Length < 0 || run.Length > MaxSize-run.X || run.Y >= MaxSize:
		w.err = fmt.Errorf("rle: run %v is out of range", run)
	case run.Y < p.Y || run.Y == p.Y && run.X < p.X+p.Length:
		w.err = fmt.Errorf("rle: run %v is not in reading order", run)
	case int(run.State) >= w.states:
		w.err = fmt.Errorf("rle: state %d under a rule with %d states", run.State, w.states)
	case run.Y == p.Y && run.X == p.X+p.Length && run.State == p.State:
		p.Length += run.Length
	default:
		w.writePending()
		*p = run
	}
	return w.err
}

var errClosed = errors.New("rle: the Writer is closed")

// Close ends the pattern and flushes it. It does not close the destination.
func (w *Writer) Close() error {
	if w.err != nil {
		return w.err
	}
	w.writePending()
	w.item(1, []byte("!"))
	w.endLine()
	if w.definition != "" {
		w.out.WriteByte('\n')
	}
	for line := range text.EscapedLines(w.definition) {
		fmt.Fprintln(w.out, line)
	}
	w.err = errClosed
	return w.out.Flush()
}

func (w *Writer) writePending() {
	p := w.pending
	if p.Length == 0 {
		return
	}
	var symbol [2]byte
	if p.Y > w.y {
		w.item(p.Y-w.y, append(symbol[:0], '$'))
		w.x = 0
	}
	if p.X > w.x {
		w.item(p.X-w.x, appendSymbol(symbol[:0], 0, w.states > 2))
	}
	w.item(p.Length, appendSymbol(symbol[:0], p.State, w.states > 2))
	w.x, w.y = p.X+p.Length, p.Y
}

// item adds an item to the line, or to a new line if it would not fit. As in
// Golly, every symbol of a multi-state pattern is allowed two columns.
func (w *Writer) item(count int64, symbol []byte) {
	start, width := len(w.line), 1
	if count >= 10 {
		w.line = strconv.AppendInt(w.line, count, 10)
	} else if count > 1 {
		w.line = append(w.line, '0'+byte(count))
	}
	if w.states > 2 {
		width = 2
	}
	if len(w.line)+width > lineWidth {
		var digits [20]byte
		n := copy(digits[:], w.line[start:])
		w.line = w.line[:start]
		w.endLine()
		w.line = append(w.line, digits[:n]...)
	}
	w.line = append(w.line, symbol...)
}

func (w *Writer) endLine() {
	_, w.err = w.out.Write(append(w.line, '\n'))
	w.line = w.line[:0]
}

func appendSymbol(b []byte, state uint8, multiState bool) []byte {
	switch {
	case !multiState:
		return append(b, "bo"[state])
	case state == 0:
		return append(b, '.')
	case state > 24:
		b = append(b, 'p'+(state-25)/24)
	}
	return append(b, 'A'+(state-1)%24)
}
