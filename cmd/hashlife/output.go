package main

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hashlife/hashlife/hashlife"
	"github.com/hashlife/hashlife/internal/atomicfile"
	"github.com/hashlife/hashlife/internal/ctxio"
)

// formatNames holds the file extensions, which --format takes too, and some other names.
var formatNames = map[string]hashlife.Format{
	"rle": hashlife.RLE,
	"mc":  hashlife.Macrocell, "macrocell": hashlife.Macrocell,
	"cells": hashlife.Plaintext, "plaintext": hashlife.Plaintext,
	"life105": hashlife.Life105, "lif": hashlife.Life105, "life": hashlife.Life105,
	"life106": hashlife.Life106,
}

func formatFlag() cli.Flag {
	return &cli.StringFlag{Name: "format", Usage: "save as `FORMAT`: rle, mc, cells, life105 or life106", DefaultText: "by the extension"}
}

// An output is a place to save a pattern.
type output struct {
	path   string // "-" is stdout
	format hashlife.Format
}

// newOutput makes sure that path can be written, before any work is done. An
// empty formatName leaves the choice to the extension.
func newOutput(path, formatName string) (*output, error) {
	if path == "/dev/stdout" {
		path = "-"
	}
	format, known := formatNames[strings.ToLower(formatName)]
	switch {
	case formatName != "" && !known:
		return nil, usagef("--format %q: want rle, mc, cells, life105 or life106", formatName)
	case path == "-" || path == os.DevNull:
		return &output{path, cmp.Or(format, hashlife.RLE)}, nil
	}
	if err := atomicfile.Check(path); err != nil {
		return nil, err
	}
	if !known {
		extension := filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz"))
		if format, known = formatNames[strings.TrimPrefix(extension, ".")]; !known {
			return nil, usagef("%s: the name does not say the format; end it in .rle, .mc, .cells or .lif, or give --format", path)
		}
	}
	return &output{path, format}, nil
}

// save writes u whole, or leaves the old file as it was.
func (o *output) save(ctx context.Context, u *hashlife.Universe) error {
	fill := func(w io.Writer) error { return u.Save(ctxio.Until(ctx, w), o.format) }
	if o.path == "-" {
		return fill(stdout)
	}
	return atomicfile.WriteCompressible(o.path, fill)
}
