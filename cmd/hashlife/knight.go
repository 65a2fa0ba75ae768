package main

import (
	"bufio"
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/hashlife/hashlife/knight"
)

func knightCommand() *cli.Command {
	return &cli.Command{
		Name:      "knight",
		Usage:     "puzzle: list every knight's route between two squares",
		ArgsUsage: "FROM [TO]",
		Description: `Lists, in alphabetical order and as they are found, the routes that visit no
square twice. With one square, lists the next moves.

Examples:
  hashlife knight a1 d4
  hashlife knight a1 h8 --shortest --count
  hashlife knight a1 z26 --size 26x26 --max-moves 20`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "max-moves", Usage: "allow at most `K` moves", Value: "4", DefaultText: "4; no limit with --shortest"},
			&cli.StringFlag{Name: "size", Usage: "use a board of `WxH` squares, up to 26x99", Value: "8x8", DefaultText: "8x8"},
			switchFlag("shortest", "list only the routes of fewest moves"),
			switchFlag("count", "print only how many there are"),
			jsonFlag(),
		},
		Action: stoppable(runKnight),
	}
}

func runKnight(c *cli.Context) error {
	files, ranks, badSize := pairFlag(c, "size", "WxH", 1)
	maxMoves, badMoves := intFlag(c, "max-moves", 0, math.MaxInt)
	if err := cmp.Or(wantArgs(c, 1, 2), badSize, badMoves); err != nil {
		return err
	}
	board, err := knight.NewBoard(files, ranks)
	if err != nil {
		return usagef("--size: %v", err)
	}
	squares := make([]knight.Square, c.NArg())
	for i, name := range c.Args().Slice() {
		if squares[i], err = board.Square(name); err != nil {
			return usagef("%v", err)
		}
	}

	if len(squares) == 1 {
		if isSet(c, "max-moves") || c.Bool("shortest") {
			return usagef("--max-moves and --shortest need two squares, FROM and TO")
		}
		return printKnight(c, slices.Values(board.Moves(squares[0])))
	}
	from, to := squares[0], squares[1]
	if fewest, _ := board.Distance(from, to); c.Bool("shortest") && (fewest < maxMoves || !isSet(c, "max-moves")) {
		maxMoves = fewest
	}
	return printKnight(c, board.Routes(from, to, maxMoves))
}

// printKnight prints squares or routes as they come, or their count.
func printKnight[T fmt.Stringer](c *cli.Context, items iter.Seq[T]) error {
	list, asJSON := !c.Bool("count"), c.Bool("json")
	open, item, comma := "[", "%s%v", ", "
	if asJSON {
		open, item, comma = `{"paths":[`, `%s"%v"`, ","
	}
	return stream(func(w *bufio.Writer) error {
		count, before := 0, open
		for next := range items {
			err := c.Context.Err()
			if list && err == nil {
				_, err = fmt.Fprintf(w, item, before, next)
			}
			if err != nil {
				return err
			}
			count, before = count+1, comma
		}
		if list && count == 0 {
			w.WriteString(open)
		}
		switch {
		case list && asJSON:
			fmt.Fprintf(w, `],"count":%d}`+"\n", count)
		case list:
			fmt.Fprintln(w, "]")
		case asJSON:
			fmt.Fprintf(w, `{"count":%d}`+"\n", count)
		default:
			fmt.Fprintln(w, count)
		}
		return nil
	})
}
