package main

import (
	"encoding/csv"
	"io"
	"strings"

	"github.com/hashlife/hashlife/internal/text"
)

// A rowPrinter prints the rows of --every and --doubling, each as it comes.
type rowPrinter struct {
	json                  bool
	withInput, withDigest bool // columns that CSV has only when they are needed
	headed                bool
}

// to returns a function that prints a row on w.
func (p *rowPrinter) to(w io.Writer) func(summary) error {
	table := csv.NewWriter(w)
	return func(s summary) error {
		if p.json {
			return printJSON(w, s)
		}
		var records [][]string
		if !p.headed {
			p.headed = true
			records = append(records, p.record("input", "generation", "population", []string{"x", "y", "width", "height"}, "digest"))
		}
		box := []string{"", "", "0", "0"}
		if b := s.Box; b != nil {
			box = []string{b.X.value.String(), b.Y.value.String(), b.Width.value.String(), b.Height.value.String()}
		}
		records = append(records, p.record(plainCell(s.Input), s.Generation.value.String(), s.Population.value.String(), box, s.Digest))
		return table.WriteAll(records)
	}
}

func (p *rowPrinter) record(input, generation, population string, box []string, digest string) []string {
	record := append([]string{generation, population}, box...)
	if p.withDigest {
		record = append(record, digest)
	}
	if p.withInput {
		record = append(record, input)
	}
	return record
}

// plainCell keeps a spreadsheet from taking a file's name for a formula.
func plainCell(input string) string {
	name := text.Escape(inputName(input))
	if strings.IndexAny(name, "=+-@\t") == 0 {
		return "./" + name
	}
	return name
}
