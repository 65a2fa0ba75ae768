package bench_test

import (
	"context"
	"fmt"
	"log"
	"math/big"

	"github.com/hashlife/hashlife/bench"
	"github.com/hashlife/hashlife/hashlife"
)

func ExampleRun() {
	w := bench.Workload{Name: "acorn", Pattern: "acorn", To: big.NewInt(5206), Population: big.NewInt(633)}
	result, err := bench.Run(context.Background(), w, hashlife.WithThreads(1))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Population, "cells, on", result.Stats.Threads, "thread") // and result.Time
	// Output: 633 cells, on 1 thread
}

func ExampleSuite() {
	w := bench.Suite()[0]
	fmt.Printf("%s: %v cells at generation %v, says %s\n", w.Name, w.Population, w.To, w.Source)
	// Output: guns: 178999296 cells at generation 1048576, says bgolly 3.3
}
