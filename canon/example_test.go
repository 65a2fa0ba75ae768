package canon_test

import (
	"fmt"
	"log"

	"github.com/hashlife/hashlife/canon"
)

func Example() {
	store := canon.NewStore(3, 8, 0) // leaves are 8×8 cells in 8 bytes
	defer store.Clear()
	w := store.NewWriter()

	leaves, ids := []byte("a block.a boat..a block.a block."), make([]canon.ID, 4)
	for !w.AddLeaves(leaves, ids) {
		if err := store.Bucket(3).Grow(len(ids), nil); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(ids)
	// Output: [1 2 1 1]
}
