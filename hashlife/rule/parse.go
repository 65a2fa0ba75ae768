package rule

import (
	"fmt"
	"io"
	"strings"
)

// Parse reads a rule in any spelling.
func Parse(text string, dirs ...string) (*Rule, error) {
	name, suffix, _ := strings.Cut(text, ":")
	grid, err := parseGrid(suffix)
	if err != nil {
		return nil, fmt.Errorf("rule %s: %w", quote(text), err)
	}
	if strings.EqualFold(name, "Life") {
		name = lifeName
	}
	r, err := parseString(withoutSpaces(name))
	if err != nil {
		return nil, fmt.Errorf("%w %s: %w", ErrUnknown, quote(text), err)
	}
	r.grid = grid
	return r, nil
}

// Define reads a rule from the text of a .rule file.
func Define(text string, definition io.Reader) (*Rule, error) {
	return nil, fmt.Errorf("%w %s", ErrUnsupported, quote(text))
}
