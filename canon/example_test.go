package canon_test

import (
	"fmt"
	"log"

	"github.com/hashlife/hashlife/canon"
)

func Example() {
	store := canon.NewStore(3, 8, 0) // leaves are 8×8 cells in 8 bytes
	defer store.Clear()

	var leaves canon.Quad
	if err := store.AddLeaves([]byte("a block.a boat..a block.a block."), leaves[:]); err != nil {
		log.Fatal(err)
	}
	squares := make([]canon.ID, 3)
	if err := store.Add(4, []canon.Quad{leaves, {}, leaves}, squares); err != nil {
		log.Fatal(err)
	}
	fmt.Println(leaves, squares)
	// Output: [1 2 1 1] [1 0 1]
}
