// Package rleheader finds the line that starts an RLE pattern,
//
//	x = 3, y = 3, rule = B3/S23
//
// in whatever a forum or a mail program has left around it. Package rle reads
// by it, and package format tells RLE from other files by it.
package rleheader

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/hashlife/hashlife/internal/text"
)

// Window is how far into a file the search for a header goes, in bytes,
// unless nothing but comments comes before it.
const Window = 256 << 10

// Fields are what a header says. Offsets count from the start of its line.
type Fields struct {
	Width, Height string // digits
	Rule          string // "" if none is given
	RuleOffset    int
	End           int // the offset of whatever follows the fields
}

// Find looks for a header in a line that is not a comment. After other words
// it has to have a rule, or follow a mark such as the "]" of "[code]", since
// prose says "at x = 3, y = 4" too.
func Find(line []byte) (Fields, bool) {
	for from := 0; ; {
		equals := bytes.IndexByte(line[from:], '=')
		if equals < 0 {
			return Fields{}, false
		}
		before := bytes.TrimRight(line[:from+equals], " \t")
		from += equals + 1
		if !bytes.HasSuffix(before, []byte("x")) && !bytes.HasSuffix(before, []byte("X")) {
			continue
		}
		start := len(before) - 1
		f := Parse(line, start)
		before = bytes.TrimRight(line[:start], " \t")
		marked := len(before) == 0 || strings.IndexByte("]>`:\"", before[len(before)-1]) >= 0
		if f.Width != "" && f.Height != "" && (marked || f.Rule != "") {
			return f, true
		}
		from = max(from, f.End)
	}
}

// Parse reads the "key = value" fields that start at an offset in line. Keys
// other than x, y and rule, such as the "skip" and "fps" of Life32, are passed over.
func Parse(line []byte, offset int) Fields {
	c := cursor{line, offset}
	f := Fields{End: offset}
	for {
		c.take(isSeparator)
		key := strings.ToLower(c.take(isLetter))
		if c.take(text.IsSpace); key == "" || c.peek() != '=' {
			return f
		}
		c.offset++
		c.take(text.IsSpace)
		switch key {
		case "x":
			f.Width = c.take(isDigit)
		case "y":
			f.Height = c.take(isDigit)
		case "rule", "rules":
			f.RuleOffset = c.offset
			f.Rule = c.rule()
		default:
			c.take(func(b byte) bool { return !isSeparator(b) })
		}
		c.take(isSeparator)
		f.End = c.offset
	}
}

// ParseRule reads a rule with no key before it, from an offset in line.
func ParseRule(line []byte, offset int) Fields {
	c := cursor{line, offset}
	c.take(text.IsSpace)
	f := Fields{RuleOffset: c.offset}
	f.Rule = c.rule()
	c.take(isSeparator)
	f.End = c.offset
	return f
}

type cursor struct {
	line   []byte
	offset int
}

func (c *cursor) peek() byte {
	if c.offset == len(c.line) {
		return 0
	}
	return c.line[c.offset]
}

func (c *cursor) take(wanted func(byte) bool) string {
	start := c.offset
	for c.offset < len(c.line) && wanted(c.line[c.offset]) {
		c.offset++
	}
	return string(c.line[start:c.offset])
}

// rule takes a rule. It ends at a space, unless the space is beside the rule's
// own punctuation, as in "B3 / S23" and "B3/S23:T20, 11", or inside a name.
func (c *cursor) rule() string {
	inWord := func(b byte) bool { return !text.IsSpace(b) && strings.IndexByte("<[`\"", b) < 0 }
	rule := c.take(inWord)
	if rule != "" && !strings.ContainsAny(rule, "/:,;") {
		if words := c.restOfName(); words != "" {
			rule += words + c.take(inWord)
		}
	}
	for range 8 { // more pieces than any rule has
		ahead := *c
		ahead.take(text.IsSpace)
		next := ahead.take(inWord)
		if rule == "" || next == "" || !continues(rule, next) {
			break
		}
		rule, *c = rule+next, ahead
	}
	return strings.TrimRight(rule, ",;")
}

// restOfName takes the words after the first of a name such as "Life without Death",
// which must not run as Life. It leaves what could be cells or another field.
func (c *cursor) restOfName() string {
	ahead := *c
	words := ahead.take(func(b byte) bool {
		return isLetter(b) || isDigit(b) || b >= utf8.RuneSelf || strings.IndexByte(" \t&'-", b) >= 0
	})
	cells, _ := IsBody([]byte(words))
	if cells || strings.IndexByte("=$!/", ahead.peek()) >= 0 {
		return ""
	}
	words = strings.TrimRight(words, " \t")
	c.offset += len(words)
	return words
}

func continues(rule, next string) bool {
	if strings.ContainsAny(next, "$!=o.") {
		return false
	}
	switch rule[len(rule)-1] {
	case '/', ':':
		return true
	case ',':
		return isDigit(next[0])
	}
	return next[0] == '/' || next[0] == ':'
}

func isDigit(b byte) bool     { return b >= '0' && b <= '9' }
func isLetter(b byte) bool    { return b|0x20 >= 'a' && b|0x20 <= 'z' }
func isSeparator(b byte) bool { return b == ',' || b == ';' || text.IsSpace(b) }

// IsBody reports whether a line could be RLE cells: it has only counts and
// symbols, up to its end or a "!". It is sure if no word could look like it.
func IsBody(line []byte) (could, sure bool) {
	line, _ = text.CutClosingFence(line)
	line, _, ended := bytes.Cut(line, []byte("!"))
	for _, b := range line {
		switch {
		case isDigit(b), text.IsSpace(b), b == '$', b == '.', b == 'b':
		case b >= 'o' && b <= 'y', b >= 'A' && b <= 'X':
		default:
			return false, false
		}
	}
	counted := ended && bytes.ContainsAny(line, "0123456789") && bytes.ContainsRune(line, 'o')
	return true, (counted || bytes.IndexByte(line, '$') > 0) && !bytes.ContainsRune(bytes.TrimSpace(line), ' ')
}

// Ahead reports whether a header comes in window before any sure line of cells.
func Ahead(window []byte) bool {
	for line := range bytes.Lines(window) {
		line, _ = text.Unwrap(line)
		if len(line) == 0 || line[0] == '#' || line[0] == '!' {
			continue
		}
		if _, found := Find(line); found {
			return true
		}
		if _, sure := IsBody(line); sure {
			return false
		}
	}
	return false
}
