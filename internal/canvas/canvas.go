// Package canvas holds the limits on a picture, so that a command can refuse
// its flags before any work starts, just as package render would afterwards.
package canvas

import (
	"errors"
	"fmt"
	"image"
)

const (
	// MaxFrames is the most frames that an animation may have.
	MaxFrames = 10_000
	// MaxSide is the most pixels that a picture may be wide or high.
	MaxSide = 16384
	// UsualWidth and UsualHeight bound a picture whose size is left open.
	UsualWidth, UsualHeight = 800, 600

	maxPixels = 1 << 25 // a little more than 7680×4320
)

// CheckSize returns an error unless a picture can have the given size: at most
// 16,384 pixels a side, and 2^25 in all.
func CheckSize(size image.Point) error {
	switch {
	case size.X < 1 || size.Y < 1 || size.X > MaxSide || size.Y > MaxSide:
		return errors.New("a picture's sides must be from 1 to 16,384 pixels")
	case size.X*size.Y > maxPixels:
		return fmt.Errorf("a picture may have at most %d million pixels", maxPixels/1_000_000)
	}
	return nil
}
