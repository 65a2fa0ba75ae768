// Package seq holds general tools for [iter.Seq]: a running total, and the
// detection of cycles in constant space.
//
// A sequence is re-iterable if every range over it starts afresh and yields
// the same items. The sequences made here are re-iterable if their input is.
package seq

import "iter"

// Scan folds the items of in into a state that begins as start, and yields
// the state after each item. With addition, 1 2 3 becomes 1 3 6.
func Scan[T, S any](in iter.Seq[T], start S, step func(S, T) S) iter.Seq[S] {
	return func(yield func(S) bool) {
		state := start
		for item := range in {
			state = step(state, item)
			if !yield(state) {
				return
			}
		}
	}
}

// Prepend yields first and then the items of rest.
func Prepend[T any](first T, rest iter.Seq[T]) iter.Seq[T] {
	return func(yield func(T) bool) {
		if yield(first) {
			rest(yield)
		}
	}
}

// Take yields the first n items of in, and never asks it for more.
func Take[T any](in iter.Seq[T], n int) iter.Seq[T] {
	return func(yield func(T) bool) {
		left := n
		if left <= 0 {
			return
		}
		for item := range in {
			if left--; !yield(item) || left == 0 {
				return
			}
		}
	}
}
