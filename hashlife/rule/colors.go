package rule

import (
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Colors returns a colour for each state, in a new slice. Those that the @COLORS
// of a .rule file do not set are made for a dark background, which is state 0.
func (r *Rule) Colors() []color.RGBA {
	if r.colors != nil {
		return slices.Clone(r.colors)
	}
	colors := make([]color.RGBA, r.states)
	colors[0] = rgb(48, 48, 48)
	switch {
	case r.states == 2:
		colors[1] = rgb(255, 255, 255)
	case r.family == Generations || r.family == Table:
		blend(colors[1:], rgb(255, 0, 0), rgb(255, 255, 0))
	default:
		for state := 1; state < r.states; state++ {
			colors[state] = distinct(state)
		}
		if r.family != Investigator {
			copy(colors[1:], historyColors[:])
		}
	}
	return colors
}

// historyColors are the colours by which LifeHistory's states 1 to 6 are known.
var historyColors = [...]color.RGBA{
	{0, 255, 0, 255}, {0, 0, 128, 255}, {216, 255, 216, 255}, {255, 0, 0, 255}, {255, 255, 0, 255}, {96, 96, 96, 255},
}

// distinct returns a colour a golden angle in hue from the last state's. Odd
// states are the brighter.
func distinct(state int) color.RGBA {
	hue := float64(state) * math.Pi * (3 - math.Sqrt(5))
	level := float64(85 + 40*(state%2))
	channel := func(third float64) uint8 { return uint8(level * (1 + math.Cos(hue-third*2*math.Pi/3))) }
	return rgb(channel(0), channel(1), channel(2))
}

// parseColors applies a @COLORS section to colors. Lines that make no sense are
// passed over, since colours never change a result.
func parseColors(s section, colors []color.RGBA) []color.RGBA {
	for _, line := range s.lines() {
		var n []uint8
		for word := range strings.FieldsFuncSeq(line, isSeparator) {
			v, err := strconv.ParseUint(word, 10, 8)
			if err != nil || len(n) == 6 {
				break
			}
			n = append(n, uint8(v))
		}
		switch {
		case len(n) == 6:
			blend(colors[1:], rgb(n[0], n[1], n[2]), rgb(n[3], n[4], n[5]))
		case len(n) >= 4 && int(n[0]) < len(colors):
			colors[n[0]] = rgb(n[1], n[2], n[3])
		}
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
