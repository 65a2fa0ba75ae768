package analyze

import (
	"fmt"
	"math/big"
)

// A Kind is what a pattern is.
type Kind string

// The kinds of pattern.
const (
	Empty       Kind = "empty"
	StillLife   Kind = "still life"
	Oscillator  Kind = "oscillator"
	Spaceship   Kind = "spaceship"
	Predecessor Kind = "predecessor" // none of those yet, but it turns into one
	Unknown     Kind = "unknown"
)

// An Identity is the answer of [Identify]. For a predecessor, the fields from
// Becomes on describe what it turns into. For an unknown pattern, only Why is set.
type Identity struct {
	Kind Kind
	Why  string // the reason for Unknown, in words

	Becomes Kind     // Kind itself, unless that is Predecessor
	Onset   *big.Int // the generations until it turns periodic or empty
	Period  *big.Int // the least
	Shift   Shift    // in one period

	// Apgcode is Catagolue's name for the pattern. It is empty unless the rule
	// is an unbounded, isotropic one with two states, the period is at most 1,000
	// and every phase has at most 1,000 cells within 256×256.
	Apgcode string
}

// Speed returns a spaceship's speed as people write it, such as "c/4 diagonal",
// "2c/5 orthogonal" or "(2,1)c/6". For anything else it returns "".
func (id Identity) Speed() string {
	if id.Becomes != Spaceship {
		return ""
	}
	long, short := new(big.Int).Abs(id.Shift.X), new(big.Int).Abs(id.Shift.Y)
	if long.Cmp(short) < 0 {
		long, short = short, long
	}
	common := new(big.Int).GCD(nil, nil, long, short)
	common.GCD(nil, nil, common, id.Period)
	long.Quo(long, common)
	short.Quo(short, common)

	speed := "c"
	if period := new(big.Int).Quo(id.Period, common); period.BitLen() > 1 {
		speed += "/" + period.String()
	}
	direction := " diagonal"
	if short.Sign() == 0 {
		direction = " orthogonal"
	} else if short.Cmp(long) != 0 {
		return fmt.Sprintf("(%v,%v)%s", long, short, speed)
	}
	if long.BitLen() > 1 {
		speed = long.String() + speed
	}
	return speed + direction
}
