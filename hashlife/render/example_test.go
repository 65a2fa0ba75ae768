package render_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/gif"
	"log"

	"github.com/hashlife/hashlife/hashlife"
	"github.com/hashlife/hashlife/hashlife/render"
)

func ExampleImage() {
	u, err := hashlife.Open(context.Background(), "glider")
	if err != nil {
		log.Fatal(err)
	}
	defer u.Close()
	box, _ := u.Bounds()
	picture, err := render.Image(context.Background(), u, render.Fit(box, image.Pt(6, 6))) // ready for png.Encode
	if err != nil {
		log.Fatal(err)
	}
	for y := range 6 {
		for x := range 6 {
			fmt.Printf("%c", ".#"[min(picture.ColorIndexAt(x, y), 1)])
		}
		fmt.Println()
	}
	// Output:
	// ..##..
	// ..##..
	// ....##
	// ....##
	// ######
	// ######
}

func ExampleGIF() {
	ctx := context.Background()
	u, err := hashlife.Open(ctx, "copperhead")
	if err != nil {
		log.Fatal(err)
	}
	defer u.Close()
	var file bytes.Buffer
	if err := render.GIF(ctx, &file, u, render.Animation{Follow: true}); err != nil {
		log.Fatal(err)
	}
	film, err := gif.DecodeAll(&file)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(film.Image), "frames")
	// Output: 10 frames
}
