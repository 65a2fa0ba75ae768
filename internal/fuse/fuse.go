// Package fuse lets a test cancel work at each point where it looks at its context.
package fuse

import "context"

// A Fuse is a context whose Err reports nothing for Left more calls, and then
// that it is cancelled.
type Fuse struct {
	context.Context
	Left int
}

func (f *Fuse) Err() error {
	if f.Left--; f.Left < 0 {
		return context.Canceled
	}
	return nil
}
