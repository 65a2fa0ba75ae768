package main

import (
	"context"

	"github.com/urfave/cli/v2"
)

func infoCommand() *cli.Command {
	return &cli.Command{
		Name:      "info",
		Usage:     "show a pattern's format, name, credits, comments and size",
		ArgsUsage: "PATTERN...",
		Description: `Examples:
  hashlife info gosper-gun
  hashlife info *.rle --json`,
		Flags:  patternsFlags(digestFlag()),
		Action: info,
	}
}

// A description is a summary, and what the pattern's file says about it.
type description struct {
	summary
	Format   string   `json:"format"`
	Name     string   `json:"name"`
	Author   string   `json:"author"`
	Comments []string `json:"comments"`
}

func info(c *cli.Context) error {
	ps, err := newPatterns(c)
	if err != nil {
		return err
	}
	withDigest, asJSON := c.Bool("digest"), c.Bool("json")
	describe := func(ctx context.Context, p *pattern) (description, error) {
		about := p.About()
		comments := append([]string{}, about.Comments...) // never null in JSON
		s, err := finalSummary(ctx, p, withDigest, !asJSON)
		return description{s, string(p.Format()), about.Name, about.Author, comments}, err
	}
	return forEach(c.Context, ps, describe, func(input string, d description) error {
		if asJSON {
			return printJSON(stdout, d)
		}
		fields := append([]field{{"format", d.Format}, {"name", d.Name}, {"author", d.Author}}, d.fields()...)
		label := "comments"
		for _, comment := range d.Comments {
			if comment != "" {
				fields, label = append(fields, field{label, comment}), ""
			}
		}
		return printFields(stdout, inputName(input), fields, d.thumbnail)
	})
}
