package ranged

import (
	"image"
	"math/bits"
	"unsafe"

	"github.com/hashlife/hashlife/internal/arena"
	"github.com/hashlife/hashlife/internal/kernel/ltl"
)

// bandCells is how many cells go through all the taps together, so that their totals stay in the first cache.
const bandCells = 4096

// A worker is a thread's scratch space. There is one kind for each type of total.
type worker interface {
	// step computes a tile's due cells. It writes to no other tile.
	step(t int32)
	free()
}

type workerOf[T total] struct {
	*Grid
	loops[T]
	countsOnly bool // state 1 has the value 1, and all others 0

	window   arena.Array[T]  // the running sums of the due cells and of all that they reach
	summed   image.Rectangle // the cells whose sums are in the window
	sums     block[T]        // those sums
	totals   [2][bandCells]T
	zeros    [maxSide]T
	empty    [maxSide + vector]byte
	verdicts [bandCells]byte
	marks    [bandCells / vector]mask
}

func (g *Grid) addWorker() error {
	switch spread := g.rule.Most - g.rule.Least; {
	case spread < 1<<8:
		return addWorkerOf[uint8](g)
	case spread < 1<<16:
		return addWorkerOf[uint16](g)
	}
	return addWorkerOf[uint32](g)
}

func addWorkerOf[T total](g *Grid) error {
	w := &workerOf[T]{Grid: g, loops: loopsAt[T](g.level), countsOnly: g.rule.Value == [256]int8{1: 1}}
	g.budget.Add(int64(unsafe.Sizeof(*w)))
	reach := g.stencil.reach
	if err := w.window.Resize(g.budget, strideFor(g.side+reach.Dx())*(1+g.side+reach.Dy())); err != nil {
		w.free()
		return err
	}
	g.workers = append(g.workers, w)
	return nil
}

func (w *workerOf[T]) free() {
	w.window.Free(w.budget)
	w.budget.Add(-int64(unsafe.Sizeof(*w)))
}

// FreeScratch gives back the memory that only a step needs.
func (g *Grid) FreeScratch() {
	for _, w := range g.workers {
		w.free()
	}
	g.workers = nil
}

func wholeVectors(width int) int { return (width + vector - 1) &^ (vector - 1) }

// strideFor leaves room for what weigh writes past the end of a row.
func strideFor(width int) int { return wholeVectors(width) + vector }

func (w *workerOf[T]) step(index int32) {
	t, parity := &w.tiles[index], w.parity^1
	live := w.liveWithin(t.due.Inset(-w.rule.Range))
	box := t.live[parity] // the cells outside it that cannot be born are right already
	if !live.Empty() {
		box = box.Union(live.Inset(-w.stencil.growth))
	}
	box = box.Intersect(t.due)
	t.due, t.changed, t.loaded = image.Rectangle{}, t.loaded, image.Rectangle{}
	if box.Empty() {
		return
	}
	if t.live[parity].In(box) {
		t.live[parity] = image.Rectangle{}
	}
	width := wholeVectors(box.Dx()) // the totals of the columns that this adds are not used
	rows := min(bandCells/width, box.Dy())
	w.runningSums(box, live, rows)
	for at := box.Min; at.Y < box.Max.Y; at.Y += rows {
		height := min(rows, box.Max.Y-at.Y)
		verdicts := w.verdictsOf(w.totalsOf(at, width, height), width, height)
		next, now := w.generation(index, parity, at), w.generation(index, w.parity, at)
		w.update(next, now, verdicts, box.Dx(), height, byte(w.rule.States-1), w.marks[:])
		changed, live := boxesOf(w.marks[:width*height/vector], width/vector)
		t.changed, t.live[parity] = t.changed.Union(changed.Add(at)), t.live[parity].Union(live.Add(at))
	}
}

// liveWithin returns a box around the cells of a box that are not now in state 0.
func (g *Grid) liveWithin(box image.Rectangle) (live image.Rectangle) {
	for p := range g.pieces(box) {
		if t, ok := g.find(p.Min); ok && !p.outside {
			live = live.Union(g.tiles[t].live[g.parity].Intersect(p.Rectangle).Add(p.from.Sub(p.Min)))
		}
	}
	return live
}

// runningSums fills the window for the cells of a box, which go in bands of so many rows.
// The row above the sums holds their first terms, which may be anything.
func (w *workerOf[T]) runningSums(box, live image.Rectangle, rows int) {
	reach := w.stencil.reach
	box = image.Rectangle{box.Min.Add(reach.Min), box.Max.Add(reach.Max).Sub(image.Pt(1, 1))}
	if w.stencil.flatRows && !live.Empty() { // one band on each side stands for all the empty rows
		box.Min.Y, box.Max.Y = max(box.Min.Y, live.Min.Y-rows), min(box.Max.Y, live.Max.Y+rows)
	}
	whole := block[T]{w.window.Items, strideFor(box.Dx())}
	sums, directions := whole.at(0, 1), w.stencil.directions
	w.summed, w.sums = box, sums
	down := len(directions) > 0 && directions[0] == south
	if down {
		directions = directions[1:]
	}
	for p := range w.pieces(box) {
		cells, dst := block[byte]{cells: w.empty[:]}, whole.at(p.from.X-box.Min.X, p.from.Y-box.Min.Y)
		if !p.outside && p.Add(p.from.Sub(p.Min)).Overlaps(live) {
			if t, ok := w.find(p.Min); ok {
				cells = w.generation(t, w.parity, p.Min)
			}
		}
		if w.countsOnly {
			w.weigh(dst, cells, p.Dx(), p.Dy(), down)
		} else {
			weighBy(&w.rule.Value, dst, cells, p.Dx(), p.Dy(), down)
		}
	}
	for _, d := range directions {
		if d == east {
			w.sumRows(sums, wholeVectors(box.Dx()), box.Dy())
		} else {
			w.add(sums.at(0, 1), sums.at(0, 1), whole.at(-d.X, 1), wholeVectors(box.Dx()), box.Dy()-1)
		}
	}
}

// sumsAt returns the running sums of a band whose top left cell is at a point.
func (w *workerOf[T]) sumsAt(at image.Point, height int) block[T] {
	at = at.Sub(w.summed.Min)
	return w.sums.at(at.X, min(max(at.Y, 0), w.summed.Dy()-height))
}

// totalsOf returns the totals of a band whose top left cell is at a point.
func (w *workerOf[T]) totalsOf(at image.Point, width, height int) block[T] {
	upright := w.run(0, at, width, height)
	if !w.rule.Triangular {
		return upright
	}
	mixed, upsideDown := block[T]{w.totals[0][:], width}, w.run(1, at, width, height)
	for y := range height {
		out, kinds := mixed.row(y, width), [2][]T{upright.row(y, width), upsideDown.row(y, width)}
		for x := range out {
			out[x] = kinds[(at.X+x+at.Y+y)&1][x]
		}
	}
	return mixed
}

// run runs one of the stencil's programs.
func (w *workerOf[T]) run(program int, at image.Point, width, height int) block[T] {
	dst, totals := block[T]{w.totals[program][:], width}, block[T]{cells: w.zeros[:]}
	for i, op := range w.stencil.programs[program] {
		switch tap := w.sumsAt(at.Add(op.offset), height); {
		case i == 0 && op.sign > 0:
			totals = tap
			continue
		case op.sign > 0:
			w.add(dst, totals, tap, width, height)
		case op.sign < 0:
			w.subtract(dst, totals, tap, width, height)
		default:
			w.add(dst, totals, totals, width, height)
		}
		totals = dst
	}
	return totals
}

func (w *workerOf[T]) verdictsOf(totals block[T], width, height int) block[byte] {
	verdicts := block[byte]{w.verdicts[:width*height], width}
	clear(verdicts.cells)
	for i, set := range [...]ltl.Totals{w.rule.Birth[w.parity], w.rule.Survival[w.parity]} {
		for _, interval := range set {
			w.judge(verdicts, totals, width, height, T(interval.Low), T(interval.High-interval.Low), born<<i)
		}
	}
	return verdicts
}

// boxesOf returns the boxes around the changed and the live cells of some masks, so many to a row.
func boxesOf(marks []mask, across int) (changed, live image.Rectangle) {
	var columns [maxSide / vector]mask
	for x := range across {
		var all mask
		for i := x; i < len(marks); i += across {
			all |= marks[i]
		}
		columns[x] = all
	}
	return boxOf(marks, columns[:across], 0), boxOf(marks, columns[:across], vector)
}

// boxOf returns the box around the marks of one kind, given the union of the masks in each column.
func boxOf(marks, columns []mask, shift uint) image.Rectangle {
	kind := mask(1<<vector-1) << shift
	ends := func(masks []mask) (first, last int) {
		for last = len(masks) - 1; last >= 0 && masks[last]&kind == 0; {
			last--
		}
		for first < last && masks[first]&kind == 0 {
			first++
		}
		return first, last
	}
	left, right := ends(columns)
	if right < 0 {
		return image.Rectangle{}
	}
	first, last := ends(marks)
	return image.Rectangle{
		image.Pt(left*vector+bits.TrailingZeros32(uint32(columns[left]>>shift)), first/len(columns)),
		image.Pt(right*vector+bits.Len32(uint32(columns[right]>>shift)), last/len(columns)+1),
	}
}
