package rle_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/hashlife/hashlife/rle"
)

func ExampleReader() {
	r, err := rle.NewReader(strings.NewReader("#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Header().Name, r.Header().Rule)
	for run, err := range r.Runs() {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%d at %d,%d\n", run.Length, run.X, run.Y)
	}
	// Output:
	// Glider B3/S23
	// 1 at 1,0
	// 1 at 2,1
	// 3 at 0,2
}

func ExampleWriter() {
	w := rle.NewWriter(os.Stdout, rle.Header{Name: "Block", Width: 2, Height: 2, Rule: "B3/S23"}, 2)
	for y := range int64(2) {
		if err := w.Write(rle.Run{Y: y, Length: 2, State: 1}); err != nil {
			log.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// #N Block
	// x = 2, y = 2, rule = B3/S23
	// 2o$2o!
}

func ExampleSyntaxError() {
	r, _ := rle.NewReader(strings.NewReader("x = 3, y = 1\no%o!"))
	for _, err := range r.Runs() {
		if err != nil {
			fmt.Println(err)
		}
	}
	// Output:
	// line 2, column 2: unexpected "%" in the pattern; want a count, b, o, a state's letter, $ or !
}
