package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
)

// The exit statuses. Scripts depend on them.
const (
	statusDone        = 0
	statusFailed      = 1 // bad input, an I/O error or the memory limit
	statusUsage       = 2
	statusNo          = 3   // the answer is no, or was not found within its limit
	statusStopped     = 85  // by --time-limit or SIGTERM
	statusInterrupted = 130 // 128 + SIGINT, as shells report it
	statusClosedPipe  = 141 // 128 + SIGPIPE
)

// An exitError ends the command with its own status. Any other error ends it
// with statusFailed.
type exitError struct {
	status  int
	message string // empty if all has been said
}

func (e *exitError) Error() string { return e.message }

var (
	errNo          = &exitError{status: statusNo}     // return it after printing the answer
	errReported    = &exitError{status: statusFailed} // the failures are already on stderr
	errInterrupted = &exitError{statusInterrupted, "interrupted"}
	errTerminated  = &exitError{statusStopped, "terminated"}
)

// usagef reports wrong usage.
func usagef(format string, args ...any) error {
	return &exitError{statusUsage, fmt.Sprintf(format, args...)}
}

// finish reports how a command ended, and returns the exit status.
func finish(ctx context.Context, err error) int {
	err = whyStopped(ctx, err)
	status := statusOf(err)
	if status != statusDone && status != statusClosedPipe && err.Error() != "" {
		printError(err)
	}
	return status
}

func statusOf(err error) int {
	switch exit, ok := errors.AsType[*exitError](err); {
	case err == nil:
		return statusDone
	case isClosedPipe(err):
		return statusClosedPipe // as with "| head": the reader has all it wants
	case ok:
		return exit.status
	}
	return statusFailed
}

// whyStopped replaces a context's bare error with the reason that ctx ended.
func whyStopped(ctx context.Context, err error) error {
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		return context.Cause(ctx)
	}
	return err
}

// printError prints one line on stderr.
func printError(err error) {
	if path, ok := err.(*fs.PathError); ok {
		err = fmt.Errorf("%s: %w", path.Path, path.Err) // the system call's name helps nobody
	}
	notef("%v", err)
}
