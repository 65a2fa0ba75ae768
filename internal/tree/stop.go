package tree

import "context"

// Until calls read, which must only measure patterns. If the context ends, it
// cuts short any count, digest or picture under way, and returns the context's error.
// Within another call, it is the outer context that counts.
func (f *Forest) Until(ctx context.Context, read func()) error {
	if f.until != nil {
		read()
		return nil
	}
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
