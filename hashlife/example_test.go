package hashlife_test

import (
	"context"
	"fmt"
	"log"
	"math/big"

	"github.com/hashlife/hashlife/hashlife"
	"github.com/hashlife/hashlife/hashlife/rule"
)

func Example() {
	ctx := context.Background()
	u, err := hashlife.Open(ctx, "gosper-gun")
	if err != nil {
		log.Fatal(err)
	}
	defer u.Close()

	n, _ := new(big.Int).SetString("3000000000000000000000000000000", 10)
	if err := u.Advance(ctx, n); err != nil {
		log.Fatal(err)
	}
	fmt.Println(u.Population())
	// Output: 500000000000000000000000000036
}

func ExampleUniverse_SetCell() {
	u, err := hashlife.New(hashlife.WithRule(rule.Life()))
	if err != nil {
		log.Fatal(err)
	}
	defer u.Close()

	for x := range int64(3) { // a blinker, lying down
		if err := u.SetCell(big.NewInt(x), big.NewInt(5), 1); err != nil {
			log.Fatal(err)
		}
	}
	if err := u.Advance(context.Background(), big.NewInt(1)); err != nil {
		log.Fatal(err)
	}
	for cell := range u.Cells() {
		fmt.Println(cell.X, cell.Y)
	}
	// Unordered output:
	// 1 4
	// 1 5
	// 1 6
}

func ExampleUniverse_ShiftFrom() {
	ctx := context.Background()
	u, err := hashlife.Open(ctx, "glider")
	if err != nil {
		log.Fatal(err)
	}
	defer u.Close()

	start := u.Snapshot()
	defer start.Release()
	if err := u.Advance(ctx, big.NewInt(4_000_000_000_000)); err != nil {
		log.Fatal(err)
	}
	fmt.Println(u.ShiftFrom(start))
	// Output: 1000000000000 1000000000000 true <nil>
}
