package rule

import "image/color"

// Colors returns a colour for each state, in a new slice. They come from the
// @COLORS of a .rule file, or else are those that Golly's users know: state 0 is
// a dark background.
func (r *Rule) Colors() []color.RGBA {
	colors := make([]color.RGBA, r.states)
	colors[0] = rgb(48, 48, 48)
	switch {
	case r.states == 2:
		colors[1] = rgb(255, 255, 255)
	default:
		blend(colors[1:], rgb(255, 0, 0), rgb(255, 255, 0))
	}
	return colors
}

func rgb(r, g, b uint8) color.RGBA { return color.RGBA{r, g, b, 255} }

// blend fills colors with even steps from first to last.
func blend(colors []color.RGBA, first, last color.RGBA) {
	steps := max(len(colors)-1, 1)
	for i := range colors {
		mix := func(a, b uint8) uint8 { return uint8((int(a)*(steps-i) + int(b)*i + steps/2) / steps) }
		colors[i] = rgb(mix(first.R, last.R), mix(first.G, last.G), mix(first.B, last.B))
	}
}
