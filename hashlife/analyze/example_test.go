package analyze_test

import (
	"context"
	"fmt"
	"log"
	"math/big"

	"github.com/hashlife/hashlife/hashlife"
	"github.com/hashlife/hashlife/hashlife/analyze"
)

func ExampleIdentify() {
	ctx := context.Background()
	u, err := hashlife.Open(ctx, "lwss")
	if err != nil {
		log.Fatal(err)
	}
	defer u.Close()

	id, err := analyze.Identify(ctx, u, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(id.Kind, id.Period, id.Speed(), id.Apgcode)
	// Output: spaceship 4 c/2 orthogonal xq4_6frc
}

func ExampleLifespan() {
	ctx := context.Background()
	u, err := hashlife.Open(ctx, "r-pentomino")
	if err != nil {
		log.Fatal(err)
	}
	defer u.Close()

	fate, err := analyze.Lifespan(ctx, u, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(fate.Lifespan, "generations,", fate.Census["xq4_153"], "of the", analyze.CommonName("xq4_153"))
	// Output: 1103 generations, 6 of the glider
}

func ExampleVerify() {
	ctx := context.Background()
	u, err := hashlife.Open(ctx, "glider")
	if err != nil {
		log.Fatal(err)
	}
	defer u.Close()

	shift, holds, err := analyze.Verify(ctx, u, big.NewInt(4e18))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(holds, shift.X, shift.Y)
	// Output: true 1000000000000000000 1000000000000000000
}
