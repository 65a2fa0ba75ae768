package rle

// A Run is Length cells of one State side by side, from column X of row Y
// rightwards. X grows to the right and Y downwards.
type Run struct {
	X, Y, Length int64
	State        uint8
}
