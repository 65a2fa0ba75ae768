package tree

import "context"

// Until calls read, which must only measure patterns. If the context ends, it
// cuts short any count or digest under way, and returns the context's error.
func (f *Forest) Until(ctx context.Context, read func()) error {
	f.until = ctx
	defer func() { f.until = nil }()
	if !f.finishes(read, stopped) {
		return ctx.Err()
	}
	return nil
}

// mayStop is a place where Until can cut a measurement short.
func (f *Forest) mayStop() {
	if f.until != nil && f.until.Err() != nil {
		panic(stopped)
	}
}
