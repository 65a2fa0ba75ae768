package tree

import "context"

// Until calls work. If the context ends, it cuts short any measurement or edit
// under way, and returns the context's error. So work must keep its roots whole, as
// for [Forest.Try]. Within another call, it is the outer context that counts.
func (f *Forest) Until(ctx context.Context, work func()) error {
	if f.until != nil {
		work()
		return nil
	}
	f.until = ctx
	defer func() { f.until = nil }()
	if !f.finishes(work, stopped) {
		return ctx.Err()
	}
	return nil
}

// mayStop is a place where Until can cut work short.
func (f *Forest) mayStop() {
	if f.until != nil && f.until.Err() != nil {
		panic(stopped)
	}
}
