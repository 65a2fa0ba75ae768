package main

import (
	"errors"
	"os/exec"
	"regexp"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts this program on the PATH as "hashlife", for every test here.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"hashlife": main})
}

// TestScripts runs the scripts in testdata/script at the top of the repository.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "../../testdata/script",
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"status": statusCommand},
	})
}

// statusCommand is "status N PROGRAM ARGS...": like exec, but the exit status
// must be exactly N. A plain "! exec" would accept a crash too.
func statusCommand(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N PROGRAM ARGS...")
	}
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	got := 0
	err = ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if got != want {
		ts.Fatalf("exit status %d, want %d", got, want)
	}
	// A Go panic exits with the status of wrong usage.
	if panicked.MatchString(ts.ReadFile("stderr")) {
		ts.Fatalf("the program crashed")
	}
}

var panicked = regexp.MustCompile(`(?m)^goroutine \d+ `)
