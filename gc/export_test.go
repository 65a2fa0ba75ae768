package gc

// SetPart lets a test make sweeps look at their context more often.
func SetPart(squares int) (restore func()) {
	old := part
	part = squares
	return func() { part = old }
}
