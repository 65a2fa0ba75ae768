package gc

import "github.com/hashlife/hashlife/canon"

// A square's worth starts as how lately it was wanted. It is also worth as much
// as any square that it is a quarter or the RESULT of. So keeping all squares
// from some worth up never leaves one without its parts.

// needed is the worth of the roots and their parts, and of nothing else.
const needed = 255

// appraise finds the worths. The first level is the leaves. A square's quarters
// and its RESULT are always one level down, so one pass per level is enough.
func appraise(levels []level, leaf int, roots []Root, crew canon.Crew) error {
	clear(levels[0].squares.worths) // a leaf has no RESULT, so by itself it saves no work
	for _, root := range roots {
		appraiseRoot(levels, root.Level-leaf, root)
	}
	for i := len(levels) - 1; i > 0; i-- {
		squares, entries, below := &levels[i].squares, &levels[i].entries, levels[i-1].squares.worths
		err := entries.inParts(crew, func(first canon.ID, worths []uint8) {
			for j, worth := range worths {
				id := first + canon.ID(j)
				raise(squares.worths, entries.Quad(id)[0], worth)
				raise(below, canon.ID(entries.Note(id)), min(worth, needed-1))
			}
		})
		if err != nil {
			return err
		}
		err = squares.inParts(crew, func(first canon.ID, worths []uint8) {
			for j, worth := range worths {
				id := first + canon.ID(j)
				for _, quarter := range squares.Quad(id) {
					raise(below, quarter, worth)
				}
				raise(below, canon.ID(squares.Note(id)), min(worth, needed-1))
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// inParts goes through a pile in order, and lets the crew give up between parts.
func (p *pile) inParts(crew canon.Crew, visit func(first canon.ID, worths []uint8)) error {
	const part = 1 << 18
	for first := 0; first < len(p.worths); first += part {
		if crew != nil {
			if err := crew(0, nil); err != nil {
				return err
			}
		}
		visit(canon.ID(first), p.worths[first:min(first+part, len(p.worths))])
	}
	return nil
}

func appraiseRoot(levels []level, i int, root Root) {
	squares, entries := &levels[i].squares, &levels[i].entries
	for _, quad := range root.Quads {
		for _, id := range quad {
			raise(squares.worths, id, needed)
		}
	}
	for _, id := range root.IDs {
		raise(squares.worths, id, needed)
	}
	for _, id := range root.Asked {
		raise(squares.worths, id, needed)
		raise(levels[i-1].squares.worths, canon.ID(squares.Note(id)), needed)
	}
	for _, id := range root.Entries {
		raise(entries.worths, id, needed)
		raise(levels[i-1].squares.worths, canon.ID(entries.Note(id)), needed)
	}
}

// raise makes a square worth at least so much. An unknown RESULT is passed over.
func raise(worths []uint8, id canon.ID, worth uint8) {
	if id < canon.MaxID {
		worths[id] = uint8(max(uint32(worths[id]), uint32(worth))) // as bytes, max would branch
	}
}

// cutOff returns the least worth that there is room to keep, the bytes that
// the roots need, and the bytes of all that is kept.
func cutOff(piles []*pile, room int64) (least uint8, roots, kept int64) {
	var bytes [needed + 1]int64 // by worth
	for _, p := range piles {
		cost := p.Cost(1)
		for _, worth := range p.worths[1:] {
			bytes[worth] += cost
		}
	}
	least, roots, kept = needed, bytes[needed], bytes[needed]
	goal := roots + int64(float64(room-roots)*keptShare)
	for least > 1 && kept+bytes[least-1] <= goal {
		least--
		kept += bytes[least]
	}
	return least, roots, kept
}
