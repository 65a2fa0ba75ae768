package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"
)

// stopOnSignals returns a context that Ctrl-C, SIGTERM or SIGHUP ends, with
// errInterrupted or errTerminated as its cause. The command then winds down,
// which may mean writing a checkpoint; a later Ctrl-C cuts even that short.
func stopOnSignals(parent context.Context) context.Context {
	signal.Ignore(syscall.SIGPIPE) // the write fails instead, and the command winds down
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	ctx, stop := context.WithCancelCause(parent)
	go func() {
		if <-signals == os.Interrupt {
			stop(errInterrupted)
		} else {
			stop(errTerminated)
		}
		// Wrappers such as timeout deliver one signal twice in quick succession.
		first := time.Now()
		for s := range signals {
			if s == os.Interrupt && time.Since(first) > time.Second/2 {
				os.Exit(statusInterrupted)
			}
		}
	}()
	return ctx
}

// isClosedPipe reports whether a write failed because its reader has gone.
func isClosedPipe(err error) bool {
	const brokenPipe, noData = syscall.Errno(109), syscall.Errno(232) // as Windows says it
	return errors.Is(err, syscall.EPIPE) ||
		runtime.GOOS == "windows" && (errors.Is(err, brokenPipe) || errors.Is(err, noData))
}
