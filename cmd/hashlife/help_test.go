package main

import (
	"io"
	"os"
	"testing"
)

func TestHelpThatCannotBeWrittenIsAFailure(t *testing.T) {
	defer func(w io.Writer) { stdout = w }(stdout)
	stdout = (*os.File)(nil) // refuses every write
	for _, args := range [][]string{{"--help"}, {"--version"}, {"help"}, {"run", "--help"}} {
		if err := execute(t.Context(), args); err == nil {
			t.Errorf("%q reports no error", args)
		}
	}
}
