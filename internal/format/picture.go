package format

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hashlife/hashlife/hashlife/rule"
	"github.com/hashlife/hashlife/internal/text"
	"github.com/hashlife/hashlife/internal/tree"
	"github.com/hashlife/hashlife/rle"
)

// The characters of a picture. In old ones $ stands for ten dead cells.
const (
	deadMarks = ".,$ ·□⬜"
	liveMarks = "Oo*Xx#@█■●⬛"
)

func isPictureRow(line []byte) bool { return len(bytes.Trim(line, deadMarks+liveMarks)) == 0 }

// dropDBLife is for bytes.Map. It drops the counts and commands of dblife.
func dropDBLife(c rune) rune {
	if strings.ContainsRune("0123456789hjkl!", c) {
		return -1
	}
	return c
}

// isDBLifeCommand knows the likes of 5k10h@!, which moved dblife's cursor.
func isDBLifeCommand(line []byte) bool {
	return bytes.ContainsAny(line, "hjkl") && len(bytes.Trim(line, "0123456789hjkl@! ")) == 0
}

// A layout is how a picture is set out, as its first rows show.
type layout struct {
	plaintext bool // it starts with a ! comment, so may be dblife
	hashLive  bool // # is a cell, and does not start a comment
	dotted    bool // dead cells are drawn, so spaces are not needed for them
	indent    int  // bytes before every row
	spaced    bool // there is a space after every cell
	flush     bool // the rows start in one column, however each is indented

	doubts []string // warnings, where the picture can be read in two ways
}

func surveyPicture(window []byte, plaintext bool) layout {
	p := layout{plaintext: plaintext, hashLive: true, indent: len(window), spaced: true}
	var rows [][]byte
	for whole := range bytes.Lines(window) {
		whole, closing := cutClosingFence(whole)
		if row := text.Unindent(whole); len(row) > 0 && row[0] != '!' {
			rows = append(rows, whole)
			if row[0] != '#' || isPictureRow(row) {
				p.hashLive = p.hashLive && !bytes.ContainsAny(row, "Oo*Xx")
			}
		}
		if closing {
			break
		}
	}
	rows = slices.DeleteFunc(rows, func(whole []byte) bool { return p.isComment(text.Unindent(whole)) })
	indents, widths, marks := map[int]bool{}, map[int]bool{}, ""
	for _, whole := range rows {
		row := text.Unindent(whole)
		indents[len(whole)-len(row)], widths[utf8.RuneCount(row)] = true, true
		p.dotted = p.dotted || bytes.Contains(row, []byte("."))
		p.indent = min(p.indent, len(whole)-len(row))
		for i, c := range row {
			p.spaced = p.spaced && (c == ' ') == (i%2 == 1)
		}
		for _, mark := range liveMarks {
			if !strings.ContainsRune(marks, mark) && bytes.ContainsRune(row, mark) {
				marks += string(mark)
			}
		}
	}
	p.spaced = p.spaced && p.dotted
	p.flush = p.dotted && (p.plaintext || p.spaced || len(widths) == 1)
	if p.dotted && !p.flush && len(indents) > 1 {
		p.doubts = append(p.doubts, "the rows are indented unevenly; the extra spaces are read as dead cells")
	}
	if !p.dotted && utf8.RuneCountInString(marks) > 1 && !slices.ContainsFunc(rows, isDBLifeCommand) {
		p.doubts = append(p.doubts, fmt.Sprintf("the picture mixes the marks %q; all are read as live cells", marks))
	}
	if !plaintext && len(rows) > 2 && bytes.Count(bytes.TrimSpace(window), []byte("\n\n")) == len(rows)-1 {
		p.doubts = append(p.doubts, "a blank line follows every row; each is read as a row of dead cells")
	}
	return p
}

func (p layout) isComment(line []byte) bool {
	return line[0] == '!' || line[0] == '#' && !(p.hashLive && isPictureRow(line))
}

// readPicture reads plaintext, dblife and bare pictures.
func (l *loader) readPicture(p layout) error {
	l.kind = Plaintext
	y, begun := int64(0), false // blank lines count as rows once the picture has begun
	drawn := false
	for untrimmed := range l.lines {
		whole := bytes.TrimRight(untrimmed, " \t")
		line := text.Unindent(whole)
		var err error
		switch {
		case len(line) == 0 && !begun:
		case len(line) == 0, p.plaintext && isDBLifeCommand(line):
			y++
		case p.isComment(line):
			l.doubtComment(line, drawn)
			begun = begun || line[0] == '!'
			if len(line) > 1 || l.Notes.Name != "" || len(l.Notes.Comments) > 0 { // a first "!" only marks the format
				err = l.addComment(text.Unindent(untrimmed))
			}
		default:
			indent := min(p.indent, len(whole)-len(line))
			if p.flush {
				indent = len(whole) - len(line)
			}
			l.place.Column += indent
			err = l.pictureRow(whole[indent:], y, p)
			y, begun, drawn = y+1, true, true
		}
		if err != nil {
			return err
		}
	}
	if y == 0 {
		l.warn("the file has comments but no rows; it may have been cut short")
	}
	if err := l.finish(); err != nil {
		return err
	}
	if l.kind == DBLife && l.Root.Node.Empty() {
		return nowhere.Errorf("the rows have digits but no live cell; want . for a dead cell and O for a live one")
	}
	for _, doubt := range p.doubts {
		l.options.Warn(doubt)
	}
	return nil
}

// doubtComment warns of a comment that its writer meant as more than that.
func (l *loader) doubtComment(line []byte, afterRows bool) {
	label, value, _ := strings.Cut(string(line[1:]), ":")
	switch label = strings.ToLower(strings.TrimSpace(label)); {
	case label == "name" && afterRows && l.Notes.Name != "":
		l.warn(secondPattern, l.place.Line)
	case label == "rule" && l.options.Rule == nil:
		if r, err := rule.Parse(strings.TrimSpace(value)); err == nil && r.String() != rule.Life().String() {
			l.warn("line %d: a comment names the rule %v, but plaintext has no rule and is read as B3/S23", l.place.Line, r)
		}
	}
}

func (l *loader) pictureRow(row []byte, y int64, p layout) error {
	run := tree.Run{Y: y, State: 1} // the live cells just before the next
	count := int64(0)
	for i, size := 0, 0; i < len(row); i += size {
		c := rune(row[i])
		if size = 1; c >= utf8.RuneSelf {
			c, size = utf8.DecodeRune(row[i:])
		}
		n := max(count, 1)
		switch {
		case c == '.':
		case c == 'O' || c == '*' || strings.ContainsRune(liveMarks, c):
			run.Length, n = run.Length+n, 0
		case c >= '0' && c <= '9' && p.plaintext:
			if count >= rle.MaxSize/10 {
				return l.place.Right(i).Errorf("the run count is above the limit of 10^18")
			}
			if count = count*10 + int64(c-'0'); count == 0 || i == len(row)-1 {
				return l.place.Right(i).Errorf("want a count above 0 and then . or O")
			}
			l.kind = DBLife
			continue
		case c == ' ' && p.spaced:
			continue
		case c == ' ' && p.plaintext && p.dotted, c == '$' && p.plaintext, !strings.ContainsRune(deadMarks, c):
			return unexpected(l.place, row, i, "a row of the picture; want . for a dead cell and O for a live one")
		case c == '$':
			n = 10
		}
		if count = 0; n > 0 {
			if run.Length > 0 {
				l.add(run)
			}
			run.X, run.Length = run.X+run.Length+n, 0
		}
		if run.X+run.Length > rle.MaxSize {
			return l.place.Right(i).Errorf("the pattern is wider than the limit of 10^18 cells")
		}
	}
	if run.Length > 0 {
		l.add(run)
	}
	return nil
}
