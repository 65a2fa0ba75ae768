package format

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"os"
	"unsafe"

	"github.com/hashlife/hashlife/internal/arena"
)

// A fileNode is one line of a macrocell file.
type fileNode struct {
	label
	// The parts are the numbers of its quarters or, at level 1, their states.
	// A picture has a byte for each row in its first two parts.
	parts [4]uint32
}

const (
	nodeBytes = int64(unsafe.Sizeof(fileNode{}))
	pageNodes = 64
	pageBytes = pageNodes * nodeBytes

	memoryFraction = 4  // the list takes at most this fraction of the budget
	diskMultiple   = 16 // and this multiple of it on disk; no pattern that fits has a longer list
)

// A nodeList holds the nodes of a macrocell file while they are read.
//
// The file's leaves are far smaller than ours, so the list can be several times
// the size of the tree that is made from it. Yet a run must be able to load the
// checkpoint that it wrote. A list that outgrows its part of the budget
// therefore moves to a temporary file, and its memory becomes a cache in which
// page p has slot p modulo the number of slots.
type nodeList struct {
	budget *arena.Budget
	nodes  arena.Array[fileNode]
	room   int // how many nodes the memory is for: whole pages

	file  *os.File // nil while all nodes are in memory
	slots []slot
	err   error // the file's first failure, after which nodes read as empty
}

type slot struct {
	page    int
	changed bool
}

// reserve makes room for node n, the next after those that there are.
func (l *nodeList) reserve(n int) error {
	limit := l.budget.Limit()
	switch room := (n + n/4 + pageNodes) / pageNodes * pageNodes; {
	case n < l.room:
		return nil
	case l.file != nil && int64(n)*nodeBytes/diskMultiple > limit:
		return arena.ErrFull
	case l.file != nil:
		return l.err
	case n > 0 && int64(room)*nodeBytes > limit/memoryFraction:
		return l.moveToDisk()
	default:
		l.room = room
		return l.nodes.Resize(l.budget, room)
	}
}

func (l *nodeList) moveToDisk() (err error) {
	if l.file, err = os.CreateTemp("", "hashlife-nodes-"); err != nil {
		return arena.ErrFull // which more memory would cure
	}
	os.Remove(l.file.Name()) // where an open file can go, not even a kill leaves it behind
	l.slots = make([]slot, l.room/pageNodes)
	for page := range l.slots {
		l.slots[page] = slot{page, true}
	}
	return nil
}

// inMemory returns all the nodes that there is room for, unless some are on disk.
func (l *nodeList) inMemory() []fileNode {
	if l.file != nil {
		return nil
	}
	return l.nodes.Items[:min(l.room, math.MaxInt32)]
}

func (l *nodeList) get(n uint32) fileNode {
	if l.file == nil {
		return l.nodes.Items[n]
	}
	return *l.fetch(n, false)
}

// edit returns node n for changing, until the list is next used.
func (l *nodeList) edit(n uint32) *fileNode {
	if l.file == nil {
		return &l.nodes.Items[n]
	}
	return l.fetch(n, true)
}

// fetch brings the page of node n into its slot.
func (l *nodeList) fetch(n uint32, change bool) *fileNode {
	page := int(n / pageNodes)
	i := page % len(l.slots)
	s, nodes := &l.slots[i], l.nodes.Items[i*pageNodes:][:pageNodes]
	if s.page != page {
		data := unsafe.Slice((*byte)(unsafe.Pointer(&nodes[0])), pageBytes)
		var writeErr error
		if s.changed {
			_, writeErr = l.file.WriteAt(data, int64(s.page)*pageBytes)
		}
		_, readErr := l.file.ReadAt(data, int64(page)*pageBytes)
		if err := cmp.Or(writeErr, readErr); l.err == nil && err != nil && err != io.EOF { // a new page is past the end
			l.err = fmt.Errorf("its nodes do not fit in memory, or in a temporary file: %w", err)
		}
		*s = slot{page: page}
	}
	if l.err != nil {
		return new(fileNode)
	}
	s.changed = s.changed || change
	return &nodes[n%pageNodes]
}

func (l *nodeList) free() {
	l.nodes.Free(l.budget)
	if l.file != nil {
		l.file.Close()
		os.Remove(l.file.Name())
	}
}
