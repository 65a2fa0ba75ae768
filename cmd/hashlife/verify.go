package main

import (
	"fmt"
	"math/big"
	"os"

	"github.com/dustin/go-humanize"
	"github.com/urfave/cli/v2"

	"github.com/hashlife/hashlife/hashlife"
	"github.com/hashlife/hashlife/hashlife/analyze"
	"github.com/hashlife/hashlife/internal/text"
)

func verifyCommand() *cli.Command {
	return &cli.Command{
		Name:      "verify",
		Usage:     "check that a pattern comes back after a given period",
		ArgsUsage: "PATTERN --period N",
		Description: `It takes one jump and compares every cell. The status is 3 if the answer is no.

Examples:
  hashlife verify pulsar --period 3
  hashlife verify glider --period 4e100 --shift 1e100,1e100`,
		Flags: simulationFlags(
			&cli.StringFlag{Name: "period", Aliases: []string{"p"}, Usage: "compare after `N` generations"},
			&cli.StringFlag{Name: "shift", Usage: "require a move by `X,Y`, rightwards and downwards", DefaultText: "any move"},
			jsonFlag(),
		),
		Action: verify,
	}
}

// A verdict has a shift whenever the pattern came back, even by the wrong one.
type verdict struct {
	Input  string   `json:"input"`
	Period decimal  `json:"period"`
	Holds  bool     `json:"holds"`
	DX     *decimal `json:"dx"`
	DY     *decimal `json:"dy"`
}

func verify(c *cli.Context) error {
	if err := wantArgs(c, 1, 1); err != nil {
		return err
	}
	period, err := countFlag(c, "period")
	if err != nil {
		return err
	}
	if period == nil || period.Sign() == 0 {
		return usagef("verify needs a --period of at least 1; identify can find one")
	}
	want, err := integersFlag(c, "shift", "X,Y")
	if err != nil {
		return err
	}
	s, err := newSimulation(c)
	if err != nil {
		return err
	}
	return s.withPattern(c.Context, c.Args().First(), func(p *pattern) error {
		if isTerminal(os.Stderr) {
			p.OnProgress(func(p hashlife.Progress) {
				statusLine.show(fmt.Sprintf("%.1f%%  %s", 100*p.Done, humanize.IBytes(uint64(p.Memory))))
			})
		}
		shift, back, err := analyze.Verify(c.Context, p.Universe, period)
		if err != nil {
			return err
		}
		if want != nil && p.Population().Sign() == 0 {
			shift = analyze.Shift{X: want[0], Y: want[1]} // nothing, moved by any amount, is nothing
		}
		holds := back && (want == nil || shift.X.Cmp(want[0]) == 0 && shift.Y.Cmp(want[1]) == 0)
		v := verdict{p.input, decimal{period}, holds, orNull(shift.X), orNull(shift.Y)}
		return answer(v.print(c.Bool("json")), holds)
	})
}

func (v verdict) print(asJSON bool) error {
	if asJSON {
		return printJSON(stdout, v)
	}
	word, how := "no", "is not back"
	if v.Holds {
		word = "yes"
	}
	if v.DX != nil {
		how = fmt.Sprintf("is back, moved by (%v, %v),", v.DX.value, v.DY.value)
		if v.DX.value.Sign() == 0 && v.DY.value.Sign() == 0 {
			how = "is back in the same place"
		}
	}
	_, err := fmt.Fprintf(stdout, "%s: %s %s after %s\n", word, text.Escape(inputName(v.Input)), how, generationsText(v.Period))
	return err
}

// answer returns the error of printing an answer, or else errNo if it was not yes.
func answer(printing error, yes bool) error {
	if printing == nil && !yes {
		return errNo
	}
	return printing
}

// orNull is for a number that an answer may lack.
func orNull(n *big.Int) *decimal {
	if n == nil {
		return nil
	}
	return &decimal{n}
}

func generationsText(n decimal) string {
	if n.value.BitLen() == 1 {
		return "1 generation"
	}
	return n.String() + " generations"
}
