package tree

import "context"

// stopped unwinds a measurement whose context has ended, as far as Until.
type stopped struct{}

// Until calls read, which must only measure patterns. If the context ends, it
// cuts short any count or digest under way, and returns the context's error.
func (f *Forest) Until(ctx context.Context, read func()) (err error) {
	f.until = ctx
	defer func() {
		f.until = nil
		if p := recover(); p == (stopped{}) {
			f.forget() // some notes may be unfinished
			err = ctx.Err()
		} else if p != nil {
			panic(p)
		}
	}()
	read()
	return nil
}

// mayStop is a place where Until can cut a measurement short.
func (f *Forest) mayStop() {
	if f.until != nil && f.until.Err() != nil {
		panic(stopped{})
	}
}
