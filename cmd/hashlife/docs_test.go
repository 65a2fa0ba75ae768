package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// An example is one "$ " line of a console block, and the output shown below it.
type example struct {
	line            int
	command, output string
}

// TestTheDocsShowWhatReallyHappens runs the ```console blocks of the manual.
// Each page gets a scratch folder, and its commands run there in order, in sh.
// Stdout and stderr together must be what the page shows, where "..." stands
// for any text within a line or, alone on a line, for any number of lines.
// "$ echo $?" gives the status of the command before; without it, that must be
// 0, or 3 for an answer of no.
func TestTheDocsShowWhatReallyHappens(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("needs a Unix shell")
	}
	pages, _ := filepath.Glob("../../docs/*.md")
	readme, _ := filepath.Glob("../../README.md")
	if len(pages) == 0 {
		t.Fatal("found no docs")
	}
	for _, page := range append(readme, pages...) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			checkExamples(t, page, findExamples(string(text)))
		})
	}
}

func checkExamples(t *testing.T, page string, examples []example) {
	dir, status := t.TempDir(), 0
	for i, e := range examples {
		cmd := exec.CommandContext(t.Context(), "sh", "-c", fmt.Sprintf("(exit %d); %s", status, e.command))
		cmd.Dir = dir
		output, err := cmd.CombinedOutput()
		if cmd.ProcessState == nil {
			t.Fatal(err)
		}
		status = cmd.ProcessState.ExitCode()
		statusShown := i+1 < len(examples) && examples[i+1].command == "echo $?"
		if !shows(e.output, string(output)) || status != statusDone && status != statusNo && !statusShown {
			t.Errorf("%s:%d: $ %s\ngot status %d and:\n%s\nwant:\n%s", page, e.line, e.command, status, output, e.output)
		}
	}
}

func findExamples(page string) []example {
	var examples []example
	inBlock := false
	for i, line := range strings.Split(page, "\n") {
		command, isCommand := strings.CutPrefix(line, "$ ")
		switch last := len(examples) - 1; {
		case strings.HasPrefix(line, "```"):
			inBlock = line == "```console"
		case !inBlock:
		case isCommand:
			examples = append(examples, example{line: i + 1, command: command})
		case last < 0:
		case strings.HasSuffix(examples[last].command, `\`):
			examples[last].command += "\n" + line
		default:
			examples[last].output += line + "\n"
		}
	}
	return examples
}

// shows reports whether shown stands for actual. Blanks at the ends of lines,
// and empty lines at the end, do not count.
func shows(shown, actual string) bool {
	var pattern strings.Builder
	for line := range strings.Lines(tidy(shown)) {
		if strings.TrimSpace(line) == "..." {
			pattern.WriteString(`(?:.*\n)*`)
		} else {
			pattern.WriteString(strings.ReplaceAll(regexp.QuoteMeta(line), `\.\.\.`, `.*`))
		}
	}
	return regexp.MustCompile(`\A` + pattern.String() + `\z`).MatchString(tidy(actual))
}

func tidy(output string) string {
	output = regexp.MustCompile(`(?m)[ \t\r]+$`).ReplaceAllString(output, "")
	return strings.TrimRight(output, "\n") + "\n"
}

func TestDotsInTheDocsAreWildcardsAndNothingElseIs(t *testing.T) {
	for _, c := range []struct {
		shown, actual string
		want          bool
	}{
		{"time ... s\n", "time 0.25 s\n", true},
		{"a\n...\nz\n", "a\nb\nc\nz\n", true},
		{"a...z\n", "a\nz\n", false},
		{"1.5\n", "125\n", false},
		{"a\n", "a\nb\n", false},
		{"", "a\n", false},
	} {
		if got := shows(c.shown, c.actual); got != c.want {
			t.Errorf("shows(%q, %q) = %v, want %v", c.shown, c.actual, got, c.want)
		}
	}
}
