package text

import (
	"bytes"
	"strings"
)

// Unindent drops the spaces before a line, and the marks that quote it in mail.
func Unindent(line []byte) []byte {
	for len(line) > 0 && (IsSpace(line[0]) || line[0] == '>') {
		line = line[1:]
	}
	return line
}

// IsSpace reports whether c is white space.
func IsSpace(c byte) bool { return c == ' ' || c >= '\t' && c <= '\r' }

// HasPrefixFold reports whether line starts with an ASCII prefix, in any case.
func HasPrefixFold(line []byte, prefix string) bool {
	return len(line) >= len(prefix) && bytes.EqualFold(line[:len(prefix)], []byte(prefix))
}

// CutFence reports whether line starts with a mark that opens or closes a block
// of code in Markdown, BBCode or HTML, and returns what follows the mark.
func CutFence(line []byte) (rest []byte, found bool) {
	if len(line) == 0 {
		return line, false
	}
	end := byte(']')
	switch line[0] {
	case '`', '~':
		if line[0] == '~' && !bytes.HasPrefix(line, []byte("~~~")) {
			break
		}
		rest = bytes.TrimLeft(line, "`~")
		if len(line)-len(rest) >= 3 && !bytes.ContainsAny(rest, "=$!#[") {
			rest = rest[len(rest):] // the name of a language
		}
		return rest, true
	case '<':
		end = '>'
		fallthrough
	case '[':
		tag := bytes.TrimPrefix(line[1:], []byte("/"))
		if HasPrefixFold(tag, "code") || HasPrefixFold(tag, "pre") {
			if i := bytes.IndexByte(tag, end); i >= 0 {
				return tag[i+1:], true
			}
		}
	}
	return line, false
}

// Unwrap drops the indentation and the fences before a line, and reports
// whether there was a fence.
func Unwrap(line []byte) (rest []byte, fenced bool) {
	for {
		rest, found := CutFence(Unindent(line))
		if !found {
			return rest, fenced
		}
		line, fenced = rest, true
	}
}

// CutClosingFence reports whether line ends with a mark that closes a block of
// code, and returns what comes before the mark, or else line less any last spaces.
// Prose may follow a closing tag, unless the line is a comment.
func CutClosingFence(line []byte) (before []byte, found bool) {
	if i := bytes.IndexByte(line, '/') - 1; i >= 0 && (line[i] == '[' || line[i] == '<') && !bytes.ContainsAny(Unindent(line)[:1], "#!") {
		if _, closing := CutFence(line[i:]); closing {
			return bytes.TrimRight(line[:i], "` \t"), true
		}
	}
	for len(line) > 0 && IsSpace(line[len(line)-1]) {
		line = line[:len(line)-1]
	}
	if len(line) == 0 || strings.IndexByte("]>`~", line[len(line)-1]) < 0 {
		return line, false
	}
	for _, mark := range []string{"[/code]", "</code></pre>", "</code>", "</pre>", "```", "~~~"} {
		if n := len(line) - len(mark); n >= 0 && HasPrefixFold(line[n:], mark) {
			return bytes.TrimRight(line[:n], "` \t"), true
		}
	}
	return line, false
}
