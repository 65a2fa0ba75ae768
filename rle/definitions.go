package rle

import (
	"bytes"
	"strings"

	"github.com/hashlife/hashlife/internal/text"
)

// definitions collects the .rule files that are pasted in beside a pattern.
type definitions struct {
	byName   map[string]*strings.Builder
	current  *strings.Builder
	size     int
	indented bool // the whole of the open one is indented, or quoted
}

func startsDefinition(line []byte) bool {
	rest, ok := bytes.CutPrefix(line, []byte("@RULE"))
	return ok && len(rest) > 0 && text.IsSpace(rest[0])
}

// open reports whether a definition has started and not ended.
func (d *definitions) open() bool { return d.current != nil }

func (d *definitions) end() { d.current = nil }

// add takes a line that starts a definition or continues the open one.
func (d *definitions) add(line []byte, at text.Place) error {
	start := text.Unindent(line)
	if d.indented {
		line = start
	}
	if startsDefinition(start) {
		if d.byName == nil {
			d.byName = map[string]*strings.Builder{}
		}
		name, _, _ := strings.Cut(strings.TrimSpace(string(start[len("@RULE"):])), " ")
		d.current, d.size = new(strings.Builder), d.size+100
		d.byName[name] = d.current
	}
	if d.size += len(line) + 1; d.size > text.MaxDefinition {
		return at.Errorf("the rule's definition is longer than the limit of %d MiB", text.MaxDefinition>>20)
	}
	d.current.Write(line)
	d.current.WriteByte('\n')
	return nil
}

// find returns the definition of a rule, which may have a grid after its name, and
// the rule without spaces. A defined name ends at its first one.
func (d *definitions) find(rule string) (named, definition string) {
	name, _, _ := strings.Cut(rule, ":")
	word, _, _ := strings.Cut(name, " ")
	if found := d.byName[word]; found != nil {
		return word + rule[len(name):], found.String()
	}
	return strings.Join(strings.Fields(rule), ""), ""
}
