package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// Each script prints what its shell offers for the last word of the line in $LINE.
var completers = map[string]string{
	"bash": `eval "$(hashlife completion bash)"
		COMP_WORDS=($LINE); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
		_hashlife; echo "${COMPREPLY[@]}"`,
	"zsh": `compdef() { : }; _files() { : }; compadd() { shift; print -l -- ${(M)@:#$PREFIX*} }
		eval "$(hashlife completion zsh)"
		words=(${=LINE}); CURRENT=$#words; PREFIX=$words[-1]
		_hashlife`,
	"fish": `hashlife completion fish | source; complete --do-complete "$LINE"`,
}

func TestShellsCompleteCommandsFlagsAndNames(t *testing.T) {
	for shell, script := range completers {
		t.Run(shell, func(t *testing.T) {
			if _, err := exec.LookPath(shell); err != nil {
				t.Skip("not installed")
			}
			for line, want := range map[string]string{
				"hashlife conv":                "convert",
				"hashlife run acorn --time-li": "--time-limit",
				"hashlife info gosp":           "gosper-gun",
				"hashlife bench chao":          "chaotic",
				"hashlife completion zs":       "zsh",
			} {
				cmd := exec.Command(shell, "-c", script)
				cmd.Dir = t.TempDir()
				cmd.Env = append(cmd.Environ(), "LINE="+line)
				got, err := cmd.CombinedOutput()
				if err != nil || !slices.Equal(strings.Fields(string(got)), []string{want}) {
					t.Errorf("%q completes to %q, %v, want %s", line, got, err, want)
				}
			}
		})
	}
}
