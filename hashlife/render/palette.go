package render

import (
	"image/color"
	"math"
	"slices"

	"github.com/hashlife/hashlife/hashlife/rule"
)

// A palette is the background, then a run of shades from faint to full for
// each live state, and then the grid's colour if there is room for it.
type palette struct {
	colors color.Palette
	shades int   // for each live state
	grid   uint8 // the background, if there is no room
}

const background = 0

// night is the background and the shades of a rule that has no colours of its own.
var night = []color.RGBA{
	{13, 17, 28, 255}, {28, 62, 128, 255}, {44, 118, 214, 255}, {96, 196, 250, 255}, {232, 247, 255, 255},
}

func newPalette(r *rule.Rule) palette {
	const mostShades = 30
	states := r.Colors()
	plain := slices.Equal(states, rule.Life().Colors())
	if plain {
		states[0] = night[0]
	}
	p := palette{colors: color.Palette{states[0]}, shades: max(1, min(mostShades, 253/(len(states)-1)))}
	for _, full := range states[1:] {
		ramp := []color.RGBA{states[0], full}
		if plain {
			ramp = night
		}
		for shade := range p.shades {
			p.colors = append(p.colors, along(ramp, float64(shade+1)/float64(p.shades)))
		}
	}
	if len(p.colors) < 256 {
		p.grid = uint8(len(p.colors))
		p.colors = append(p.colors, along([]color.RGBA{states[0], {128, 140, 165, 255}}, 0.16))
	}
	return p
}

// index returns the colour of a live state at a brightness up to 1.
func (p palette) index(state uint8, brightness float64) uint8 {
	shade := min(max(int(math.Ceil(brightness*float64(p.shades))), 1), p.shades)
	return uint8(int(state-1)*p.shades + shade)
}

// along returns the colour at t, from 0 to 1, on the way through some stops.
func along(stops []color.RGBA, t float64) color.RGBA {
	t *= float64(len(stops) - 1)
	i := min(int(t), len(stops)-2)
	mix := func(a, b uint8) uint8 { return uint8(math.Round(float64(a) + (float64(b)-float64(a))*(t-float64(i)))) }
	a, b := stops[i], stops[i+1]
	return color.RGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), 255}
}
