package format

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"unsafe"

	"github.com/hashlife/hashlife/canon"
	"github.com/hashlife/hashlife/internal/arena"
)

// A column is an array that can move to a temporary file. Its memory then
// becomes a cache, in which page p has slot p modulo the number of slots.
type column[T label | parts | canon.ID] struct {
	arena.Array[T]
	file  *os.File // nil while all is in memory
	slots []slot
	err   error // the file's first failure, after which items read as zero
}

type slot struct {
	page    int
	changed bool
}

func (*column[T]) pageItems() int { return pageBytes / int(unsafe.Sizeof(*new(T))) }

// moveToDisk makes a cache of the first n items, which are whole pages.
func (c *column[T]) moveToDisk(n int) (err error) {
	if c.file, err = os.CreateTemp("", "hashlife-nodes-"); err != nil {
		return arena.ErrFull // which more memory would cure
	}
	os.Remove(c.file.Name()) // where an open file can go, not even a kill leaves it behind
	c.slots = make([]slot, n/c.pageItems())
	for page := range c.slots {
		c.slots[page] = slot{page, true}
	}
	return nil
}

func (c *column[T]) get(n uint32) T {
	if c.file == nil {
		return c.Items[n]
	}
	return *c.fetch(n, false)
}

// edit returns item n for changing, until the column is next used.
func (c *column[T]) edit(n uint32) *T {
	if c.file == nil {
		return &c.Items[n]
	}
	return c.fetch(n, true)
}

// fetch brings the page of item n into its slot.
func (c *column[T]) fetch(n uint32, change bool) *T {
	size := c.pageItems()
	page := int(n) / size
	i := page % len(c.slots)
	s, items := &c.slots[i], c.Items[i*size:][:size]
	if s.page != page {
		data := unsafe.Slice((*byte)(unsafe.Pointer(&items[0])), pageBytes)
		var writeErr error
		if s.changed {
			_, writeErr = c.file.WriteAt(data, int64(s.page)*pageBytes)
		}
		_, readErr := c.file.ReadAt(data, int64(page)*pageBytes)
		if err := cmp.Or(writeErr, readErr); c.err == nil && err != nil && err != io.EOF { // a new page is past the end
			c.err = fmt.Errorf("its nodes do not fit in memory, or in a temporary file: %w", err)
		}
		*s = slot{page: page}
	}
	if c.err != nil {
		return new(T)
	}
	s.changed = s.changed || change
	return &items[int(n)%size]
}

func (c *column[T]) free(budget *arena.Budget) {
	c.Free(budget)
	if c.file != nil {
		c.file.Close()
		os.Remove(c.file.Name())
	}
}
