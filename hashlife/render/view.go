// Package render draws a universe as an image, an SVG or an animated GIF.
//
// A [View] says which part of the plane to draw, and how large. [Fit] makes one
// for a box, and [Surround] gives the box that suits a pattern:
//
//	picture, err := render.Image(u, render.Fit(render.Surround(u), image.Point{}))
//
// Zoomed in, a cell is a crisp square. Zoomed out, a pixel is shaded by how
// many of its cells are alive, and is never the background if any is. Pictures
// come straight from the quadtree, so their cost follows the pixels: a pattern
// 10^100 cells wide is no harder to draw than a small one.
//
// Colours are those of the rule, and shades of blue for plain two-state rules.
package render

import (
	"errors"
	"fmt"
	"image"
	"math/big"

	"github.com/hashlife/hashlife/hashlife"
	"github.com/hashlife/hashlife/internal/exact"
)

// The limits on a picture's size.
const (
	maxSide   = 16384
	maxPixels = 1 << 25 // a little more than 7680×4320
)

// What Fit does when it may choose the size.
const (
	usualWidth, usualHeight = 800, 600
	usualZoom               = 32 // the most pixels to a cell
)

// A View lays a rectangle of pixels on the plane. The cell x, y is the square
// from x, y to x+1, y+1.
type View struct {
	X, Y  *big.Rat    // the picture's top left corner
	Scale *big.Rat    // cells to a pixel. At 1/n, cells are crisp squares of n pixels
	Size  image.Point // in pixels
	Grid  bool        // whether to part the cells by faint lines, if they are large enough
}

// CheckSize returns an error unless a picture can have the given size: at most
// 16,384 pixels a side, and 2^25 in all.
func CheckSize(size image.Point) error {
	switch {
	case size.X < 1 || size.Y < 1 || size.X > maxSide || size.Y > maxSide:
		return errors.New("a picture's sides must be from 1 to 16,384 pixels")
	case size.X*size.Y > maxPixels:
		return fmt.Errorf("a picture may have at most %d million pixels", maxPixels/1_000_000)
	}
	return nil
}

func (v View) check() error {
	if v.X == nil || v.Y == nil || v.Scale == nil || v.Scale.Sign() <= 0 {
		return errors.New("a view needs a corner, and a scale above zero")
	}
	if v.Scale.Cmp(big.NewRat(1, maxSide)) < 0 {
		return errors.New("a cell may be at most 16,384 pixels wide")
	}
	return CheckSize(v.Size)
}

// Surround returns the box around a pattern, with a margin.
func Surround(u *hashlife.Universe) hashlife.Box {
	box, ok := u.Bounds()
	if !ok {
		box = nowhere()
	}
	return withMargin(box)
}

// nowhere is where to look when there is nothing to see.
func nowhere() hashlife.Box {
	return hashlife.Box{X: big.NewInt(-4), Y: big.NewInt(-3), Width: big.NewInt(8), Height: big.NewInt(6)}
}

// withMargin also thickens a long thin box, which would make a mere strip.
func withMargin(b hashlife.Box) hashlife.Box {
	longer := exact.Max(b.Width, b.Height)
	widen := func(start, length *big.Int) (*big.Int, *big.Int) {
		margin := exact.Max(big.NewInt(2), new(big.Int).Quo(longer, big.NewInt(24)))
		lacking := new(big.Int).Sub(new(big.Int).Rsh(longer, 2), length)
		margin = exact.Max(margin, lacking.Rsh(lacking, 1))
		return new(big.Int).Sub(start, margin), new(big.Int).Add(length, new(big.Int).Lsh(margin, 1))
	}
	b.X, b.Width = widen(b.X, b.Width)
	b.Y, b.Height = widen(b.Y, b.Height)
	return b
}

// Fit returns a view of the given size with all of a window in its middle, as
// large as it can be. If size is zero, the picture takes the window's own
// shape, within 800×600.
func Fit(window hashlife.Box, size image.Point) View {
	width, height := exact.Rat(exact.Max(window.Width, big.NewInt(1))), exact.Rat(exact.Max(window.Height, big.NewInt(1)))
	room, free := size, size == image.Point{}
	if free {
		room = image.Pt(usualWidth, usualHeight)
	}
	scale := exact.Max(exact.Quo(width, exact.Whole(max(room.X, 1))), exact.Quo(height, exact.Whole(max(room.Y, 1))))
	// Cells are crisp unless that would leave a third of the picture unused.
	if zoom := exact.Floor(exact.Quo(exact.Whole(1), scale)).Int64(); free && zoom > 0 {
		scale = big.NewRat(1, min(zoom, usualZoom))
	} else if zoom > 1 || zoom == 1 && scale.Cmp(big.NewRat(2, 3)) >= 0 {
		scale = big.NewRat(1, zoom)
	}
	if free {
		size = image.Pt(int(exact.Ceil(exact.Quo(width, scale)).Int64()), int(exact.Ceil(exact.Quo(height, scale)).Int64()))
	}
	corner := func(start *big.Int, length *big.Rat, pixels int) *big.Rat {
		spare := exact.Floor(exact.Quo(exact.Sub(exact.Whole(pixels), exact.Quo(length, scale)), exact.Whole(2))) // in whole pixels
		return exact.Sub(exact.Rat(start), exact.Mul(exact.Rat(spare), scale))
	}
	return View{corner(window.X, width, size.X), corner(window.Y, height, size.Y), scale, size, true}
}

// zoom returns the pixels to a cell if that is a whole number, and else 0.
func (v View) zoom() int {
	if v.Scale.Num().Cmp(big.NewInt(1)) != 0 {
		return 0
	}
	return int(v.Scale.Denom().Int64())
}

// ruled reports whether the picture has grid lines.
func (v View) ruled() bool { return v.Grid && v.zoom() >= 5 }

// window returns the cells of which any part is in view.
func (v View) window() hashlife.Box {
	length := func(start *big.Rat, pixels int) *big.Int {
		end := exact.Ceil(exact.Add(start, exact.Mul(exact.Whole(pixels), v.Scale)))
		return end.Sub(end, exact.Floor(start))
	}
	return hashlife.Box{X: exact.Floor(v.X), Y: exact.Floor(v.Y), Width: length(v.X, v.Size.X), Height: length(v.Y, v.Size.Y)}
}

// pixel returns where in the picture a nearby cell has its top left corner.
func (v View) pixel(x, y *big.Int) (px, py *big.Rat) {
	return exact.Quo(exact.Sub(exact.Rat(x), v.X), v.Scale), exact.Quo(exact.Sub(exact.Rat(y), v.Y), v.Scale)
}

// wholePixel is pixel, rounded up.
func (v View) wholePixel(x, y *big.Int) image.Point {
	px, py := v.pixel(x, y)
	return image.Pt(int(exact.Ceil(px).Int64()), int(exact.Ceil(py).Int64()))
}
