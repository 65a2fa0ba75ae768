// Package inside lets a public type share its workings with the project's other
// packages, and not with users, who cannot import this one.
package inside

// A Door is embedded in the public type, under an unexported alias.
type Door[T any] struct{ workings T }

func (d *Door[T]) open() *T { return &d.workings }

// Of returns the workings of whatever embeds a Door.
func Of[T any](holder interface{ open() *T }) *T { return holder.open() }
