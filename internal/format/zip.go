package format

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/hashlife/hashlife/internal/arena"
	"github.com/hashlife/hashlife/internal/text"
)

const (
	maxZip      = 1 << 30 // bytes
	maxZipFiles = 10_000
	mostSniffed = 20 // files without a pattern's extension whose contents are looked at
)

// readZip reads the one pattern in a zip, whose rule may be in there too.
func (l *loader) readZip(r io.Reader, source *meter, depth int) error {
	var data arena.Array[byte] // a zip's index is at its end, so it cannot be streamed
	defer data.Free(l.Forest.Budget())
	size := 0
	for err := error(nil); err != io.EOF; {
		if size > maxZip {
			return nowhere.Errorf("the zip is larger than the limit of %d MiB; unpack it first", maxZip>>20)
		}
		if size == len(data.Items) {
			if err := data.Resize(l.Forest.Budget(), size+size/4+4<<10); err != nil {
				return err
			}
		}
		var n int
		n, err = r.Read(data.Items[size:])
		if size += n; err != nil && err != io.EOF {
			return err
		}
	}
	// Package zip would make a record of each file before we could count them.
	if bytes.Count(data.Items, []byte("PK\x01\x02")) > maxZipFiles {
		return nowhere.Errorf("the zip holds more than the limit of %d files", maxZipFiles)
	}
	archive, err := zip.NewReader(bytes.NewReader(data.Items[:size]), int64(size))
	if err != nil && err != zip.ErrInsecurePath { // no name is ever used as a path
		return nowhere.Errorf("the zip is damaged or cut short")
	}
	z := zipped{l, source, slices.DeleteFunc(archive.File, isClutter)}
	file, err := z.onlyPattern()
	if err != nil {
		return err
	}
	l.bundled = z.definition
	if r, err = z.open(file); err == nil {
		err = l.unpackChecked(r, depth)
	}
	if fault, ok := errors.AsType[*text.Fault](err); ok {
		fault.Err = fmt.Errorf("in %s: %w", text.Excerpt(file.Name), fault.Err)
	}
	return err
}

type zipped struct {
	l      *loader
	source *meter
	files  []*zip.File
}

// isClutter reports whether a file is a folder, or a system's note to itself.
func isClutter(f *zip.File) bool {
	return strings.HasSuffix(f.Name, "/") || strings.HasPrefix(f.Name, "__MACOSX/") || strings.HasPrefix(baseName(f), ".")
}

func baseName(f *zip.File) string { return path.Base(strings.ReplaceAll(f.Name, `\`, "/")) }

func hasExtension(f *zip.File, extensions string) bool {
	extension := path.Ext(strings.TrimSuffix(strings.ToLower(f.Name), ".gz"))
	return slices.Contains(strings.Fields(extensions), extension)
}

func (z zipped) open(f *zip.File) (io.Reader, error) {
	const encrypted = 1
	if f.Flags&encrypted != 0 || f.Method != zip.Store && f.Method != zip.Deflate {
		return nil, unsupportedAt(nowhere, "the zip is encrypted or packed in an unusual way; unpack it first")
	}
	r, err := f.Open()
	if err != nil {
		return nil, z.source.blame(err)
	}
	return z.l.unpacked(r, z.source), nil
}

// onlyPattern finds the pattern by its extension, so that an example in a
// README does not count, or failing that by its content.
func (z zipped) onlyPattern() (*zip.File, error) {
	var patterns, others []*zip.File
	for _, f := range z.files {
		if hasExtension(f, ".rle .mc .lif .life .cells .mcl .l") {
			patterns = append(patterns, f)
		} else if !hasExtension(f, ".rule .table .tree .colors .icons .lua .py .pl") {
			others = append(others, f)
		}
	}
	switch {
	case len(patterns) > 0:
	case len(others) > mostSniffed:
		return nil, unsupportedAt(nowhere, "the zip holds %d files, and none is named as a pattern; unpack it and choose one", len(others))
	case len(others) > 1:
		patterns = slices.DeleteFunc(others, func(f *zip.File) bool { return !z.looksLikePattern(f) })
	default:
		patterns = others
	}
	switch len(patterns) {
	case 0:
		return nil, nowhere.Errorf("the zip holds no pattern")
	case 1:
		return patterns[0], nil
	}
	const mostListed = 8
	var names []string
	for _, f := range patterns[:min(len(patterns), mostListed)] {
		names = append(names, text.Excerpt(f.Name))
	}
	if more := len(patterns) - mostListed; more > 0 {
		names = append(names, fmt.Sprintf("and %d more", more))
	}
	return nil, unsupportedAt(nowhere, "the zip holds %d patterns; unpack it and choose one: %s", len(patterns), strings.Join(names, ", "))
}

func (z zipped) looksLikePattern(f *zip.File) bool {
	r, err := z.open(f)
	if err != nil {
		return false
	}
	in := bufio.NewReader(r)
	r = in
	if head, _ := in.Peek(len(gzipMagic)); string(head) == gzipMagic {
		if r, err = gzip.NewReader(in); err != nil {
			return false
		}
	}
	_, err = (&loader{in: text.NewScanner(r), options: Options{Warn: func(string) {}}}).detect()
	return err == nil
}

// definition returns the text of name.rule, or "" if the zip does not have it.
func (z zipped) definition(name string) (string, error) {
	i := slices.IndexFunc(z.files, func(f *zip.File) bool { return baseName(f) == name+".rule" })
	if i < 0 { // the zip may come from a system on which case does not count
		i = slices.IndexFunc(z.files, func(f *zip.File) bool { return strings.EqualFold(baseName(f), name+".rule") })
	}
	if i < 0 {
		return "", nil
	}
	r, err := z.open(z.files[i])
	if err != nil {
		return "", err
	}
	definition, err := io.ReadAll(io.LimitReader(r, text.MaxDefinition+1))
	if len(definition) > text.MaxDefinition {
		return "", nowhere.Errorf(longDefinition, text.MaxDefinition>>20)
	}
	return string(definition), err
}
