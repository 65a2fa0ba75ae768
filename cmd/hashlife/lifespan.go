package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/urfave/cli/v2"

	"github.com/hashlife/hashlife/hashlife/analyze"
)

func lifespanCommand() *cli.Command {
	return &cli.Command{
		Name:      "lifespan",
		Usage:     "say when patterns settle, and into what",
		ArgsUsage: "PATTERN...",
		Description: `The lifespan is the first generation that is nothing but still lifes, oscillators
and spaceships that will never meet. If a pattern does not get there, the status is 3.
Several patterns end with a summary on stderr.

Examples:
  hashlife lifespan acorn
  hashlife lifespan soup:16x16:1..100000 --json > soups.jsonl`,
		Flags: patternsFlags(
			&cli.StringFlag{Name: "max-generations", Usage: "give up on a lifespan above `N`", DefaultText: "1,000,000; on a finite grid 100,000"},
		),
		Action: lifespan,
	}
}

type fate struct {
	Input      string         `json:"input"`
	Lifespan   *decimal       `json:"lifespan"`
	Population *decimal       `json:"population"`
	Census     map[string]int `json:"census"`
	Why        string         `json:"why,omitempty"`

	life bool // the common names apply
}

func lifespan(c *cli.Context) error {
	limit, err := countFlag(c, "max-generations")
	if err != nil {
		return err
	}
	ps, err := newPatterns(c)
	if err != nil {
		return err
	}
	work := func(ctx context.Context, p *pattern) (fate, error) {
		f, err := analyze.Lifespan(ctx, p.Universe, limit)
		return fate{p.input, orNull(f.Lifespan), orNull(f.Population), f.Census, f.Why, isLife(p)}, err
	}
	asJSON, all := c.Bool("json"), haul{census: map[string]int{}, life: true}
	err = forEach(c.Context, ps, work, func(input string, f fate) error {
		all.add(f)
		fields := func() []field { return f.fields(ps.Several()) }
		return answer(ps.printAnswer(asJSON, input, f, fields), f.Lifespan != nil)
	})
	if ps.Several() && all.patterns > 0 && !isClosedPipe(err) { // a search that is interrupted has a summary too
		err = cmp.Or(err, all.print())
	}
	return err
}

func (f fate) fields(oneLine bool) []field {
	if f.Lifespan == nil {
		return []field{{"lifespan", "unknown"}, {"why", f.Why}}
	}
	fields := []field{{"lifespan", f.Lifespan.String()}, {"population", f.Population.String()}}
	if !oneLine {
		return append(fields, censusFields(f.Census, f.life)...)
	}
	var objects []string
	for _, code := range commonestFirst(f.Census) {
		name := code
		if f.life {
			name = cmp.Or(analyze.CommonName(code), code)
		}
		objects = append(objects, fmt.Sprint(f.Census[code], " ", name))
	}
	return append(fields, field{"census", strings.Join(objects, ", ")})
}

// censusFields lays a census out as a table: count, apgcode and common name.
func censusFields(census map[string]int, life bool) (fields []field) {
	label, width := "census", 0
	for _, code := range commonestFirst(census) {
		count := humanize.Comma(int64(census[code]))
		width = max(width, len(count))
		row := fmt.Sprintf("%*s  %s", width, count, code)
		if name := analyze.CommonName(code); life && name != "" {
			row = fmt.Sprintf("%*s  %-16s  %s", width, count, code, name)
		}
		fields, label = append(fields, field{label, row}), ""
	}
	return fields
}

func commonestFirst(census map[string]int) []string {
	return slices.SortedFunc(maps.Keys(census), func(a, b string) int {
		return cmp.Or(census[b]-census[a], strings.Compare(a, b))
	})
}

// A haul sums up the fates of many patterns.
type haul struct {
	patterns, unsettled int64
	longest             *big.Int
	longestInput        string
	census              map[string]int
	life                bool
}

func (h *haul) add(f fate) {
	h.patterns++
	if f.Lifespan == nil {
		h.unsettled++
		return
	}
	if h.longest == nil || f.Lifespan.value.Cmp(h.longest) > 0 {
		h.longest, h.longestInput = f.Lifespan.value, f.Input
	}
	for code, count := range f.Census {
		h.census[code] += count
	}
	h.life = h.life && f.life
}

func (h *haul) print() error {
	fields := []field{{"patterns", humanize.Comma(h.patterns)}}
	if h.unsettled > 0 {
		fields = append(fields, field{"unsettled", humanize.Comma(h.unsettled)})
	}
	if h.longest != nil {
		fields = append(fields, field{"longest", inputName(h.longestInput) + ", " + generationsText(decimal{h.longest})})
	}
	return printFields(aboveStatusLine{stderr}, "summary", append(fields, censusFields(h.census, h.life)...))
}
