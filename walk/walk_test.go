package walk_test

import (
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/hashlife/hashlife/internal/seq"
	"github.com/hashlife/hashlife/walk"
)

// bruteForce plays with the board in view and a set of visited squares. It
// also returns the moves that the game took to halt or to close its loop.
func bruteForce(b walk.Board, p walk.Position) (walk.Verdict, int) {
	visited := map[walk.Position]int{}
	for ; b.Contains(p); p = p.Step(b.At(p)) {
		if before, ok := visited[p]; ok {
			return walk.Verdict{CycleLength: len(visited) - before}, len(visited)
		}
		visited[p] = len(visited)
	}
	return walk.Verdict{Halts: true, Moves: len(visited)}, len(visited)
}

func TestEveryJudgeAgreesWithAVisitedSet(t *testing.T) {
	const games = 5000
	halted := 0
	for seed := range uint64(games) {
		board, start := walk.Random(int(seed%8), seed)
		game := board.Game(start)
		want, moves := bruteForce(board, start)
		if got := walk.Terminates(game); got != want.Halts {
			t.Errorf("Terminates(seed %d) = %v, want %v", seed, got, want.Halts)
		}
		calls := iter.Seq[walk.Direction](game)
		if got := walk.Listen(calls); got != want {
			t.Errorf("Listen(seed %d) = %+v, want %+v", seed, got, want)
		}
		if got := walk.Review(walk.Game(seq.Take(calls, moves))); got != want {
			t.Errorf("Review(seed %d) = %+v, want %+v", seed, got, want)
		}
		if want.Halts {
			halted++
		}
	}
	if halted < games/10 || halted > games*9/10 {
		t.Errorf("%d of %d games halt, want plenty of both kinds", halted, games)
	}
}

func TestRandomGamesKeepToTheirSizesAndMargins(t *testing.T) {
	sizes := map[int]bool{}
	for seed := range uint64(1000) {
		board, start := walk.Random(0, seed)
		rows, cols := board.Size()
		sizes[rows] = true
		if rows != cols || rows < 8 || rows > 15 || min(start.Row, start.Col) < 2 || max(start.Row, start.Col) > rows-3 {
			t.Errorf("Random(0, %d) is %dx%d from %v", seed, rows, cols, start)
		}
	}
	if len(sizes) != 8 {
		t.Errorf("sizes = %v, want all of 8 to 15", sizes)
	}
}

func TestNeighbouringArrowsAreIndependent(t *testing.T) {
	const each = 2500 // the standard deviation is about 50
	pairs := map[[2]walk.Direction]int{}
	for seed := range uint64(16 * each) {
		board, start := walk.Random(5, seed)
		pairs[[2]walk.Direction{board.At(start), board.At(start.Step(walk.East))}]++
	}
	for pair, n := range pairs {
		if n < each-250 || n > each+250 {
			t.Errorf("%v came %d times, want about %d", pair, n, each)
		}
	}
}

// pipe hides a reader's ability to seek.
type pipe struct{ io.Reader }

func TestALateLoopIsFoundAtOnceInAFileAndInTimeInAPipe(t *testing.T) {
	closed := strings.Repeat("E", 5000) + "NESW"
	want := walk.Verdict{CycleLength: 4}
	for name, r := range map[string]io.Reader{
		"file": strings.NewReader(closed),
		"pipe": pipe{strings.NewReader(closed + strings.Repeat("NESW", 2502))},
	} {
		if got, err := walk.Judge(r, name, nil); got != want || err != nil {
			t.Errorf("Judge(%s) = %+v, %v, want %+v", name, got, err, want)
		}
	}
}

func TestCallsReadAlikeHoweverTheyAreSaved(t *testing.T) {
	halts := walk.Verdict{Halts: true, Moves: 3}
	for calls, want := range map[string]walk.Verdict{
		"NEE":                          halts,
		"\ufeffn, e,\r\n\r\ne\r\n":     halts,
		"\xff\xfeN\x00E\x00E\x00":      halts,
		"↑ ➡\ufe0f >":                  halts,
		`["N", "E", "E"]`:              halts,
		"New game\n\n# news\nN;E\tE\n": halts,
		"N E S W":                      {CycleLength: 4},
		"N S E E E":                    {CycleLength: 2},
	} {
		for _, r := range []io.Reader{strings.NewReader(calls), pipe{strings.NewReader(calls)}} {
			if got, err := walk.Judge(r, "calls", nil); got != want || err != nil {
				t.Errorf("Judge(%T %q) = %+v, %v, want %+v", r, calls, got, err, want)
			}
		}
	}
}

func TestBadCallsGetTheirLine(t *testing.T) {
	for calls, want := range map[string]string{
		"":                   "f:1: no calls",
		"north\neast\n":      `f:1: "north" is not`,
		"N E X W\nN\n":       `f:1: "X" is not`,
		"Calls\nN\r\nE\r\n7": `f:4: "7" is not`,
		"N S N S N S\n\x1b":  `f:2: "\x1b" is not`,
	} {
		if _, err := walk.Judge(strings.NewReader(calls), "f", nil); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("Judge(%q) fails with %v, want %s", calls, err, want)
		}
	}
}

// spell writes a board on one line.
func spell(b walk.Board) string {
	rows, cols := b.Size()
	lines := make([]string, rows)
	for i := range rows * cols {
		lines[i/cols] += b.At(walk.Position{Row: i / cols, Col: i % cols}).String()
	}
	return strings.Join(lines, "/")
}

func TestBoardsReadAlikeHoweverTheyAreSaved(t *testing.T) {
	for file, titles := range map[string]int{
		"EES\nSNW":                             0,
		"\ufeffe e s\r\n\r\ns n w\r\n":         0,
		"\"E\";\"E\";\"S\";\nS;N;W;\n;;;\n":    0,
		"→→↓\n⬇\ufe0f⬆\ufe0f⬅\ufe0f\n":         0,
		">\t>\tv\nv\t^\t<\n":                   0,
		"Map\nEES\nSNW\n":                      1,
		"My new board\nE E S\nS N W\n":         1,
		"# saved\nBoard 1,,\n,,\nE,E,S\nS,N,W": 2,
	} {
		var warnings []string
		board, err := walk.ReadBoard(strings.NewReader(file), "f", func(w string) { warnings = append(warnings, w) })
		if got := spell(board); got != "EES/SNW" || err != nil || len(warnings) != titles {
			t.Errorf("ReadBoard(%q) = %s, %v with warnings %q, want EES/SNW with %d", file, got, err, warnings, titles)
		}
	}
}

func TestBadBoardsGetTheirLine(t *testing.T) {
	for file, want := range map[string]string{
		"\n":                 "f:1: no rows",
		"EXS\nSNW\n":         `f:1: "X" is not`,
		"EES\n\nSNW\nSN\n":   "f:4: this row has a length of 2",
		"EE\nSNW\nSNW\n":     "f:1: this row has a length of 2",
		"E,E,S\nS,,W\n":      "f:2: value 2 is empty",
		"E E\nsouth north\n": `f:2: "south" is not`,
	} {
		if _, err := walk.ReadBoard(strings.NewReader(file), "f", nil); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("ReadBoard(%q) fails with %v, want %s", file, err, want)
		}
	}
}

func FuzzAFileAndAPipeAgreeOnShortCalls(f *testing.F) {
	f.Add("Title\nN E S W")
	f.Add("→,↓;e")
	f.Fuzz(func(t *testing.T, calls string) {
		want, err := walk.Judge(strings.NewReader(calls), "f", nil)
		if err != nil || len(calls) > 1000 {
			return
		}
		if got, err := walk.Judge(pipe{strings.NewReader(calls)}, "f", nil); err != nil || got.Moves != want.Moves {
			t.Errorf("Judge(pipe %q) = %+v, %v, want %+v", calls, got, err, want)
		}
	})
}

func FuzzABoardReadsTheSameOnceWrittenPlainly(f *testing.F) {
	f.Add("Title\nE,E\n↓,←\n")
	f.Fuzz(func(t *testing.T, file string) {
		board, err := walk.ReadBoard(strings.NewReader(file), "f", nil)
		if err != nil {
			return
		}
		want := spell(board)
		board, err = walk.ReadBoard(strings.NewReader(strings.ReplaceAll(want, "/", "\n")), "f", nil)
		if got := spell(board); got != want || err != nil {
			t.Errorf("ReadBoard(%s) = %s, %v", want, got, err)
		}
	})
}

// eastward is an endless stream of one call.
type eastward struct{}

var easts = slices.Repeat([]byte("E "), 4096)

func (eastward) Read(p []byte) (int, error) { return copy(p[:len(p)&^1], easts), nil }

// Compare the B/op of the two sizes.
func BenchmarkJudge(b *testing.B) {
	for _, calls := range []int{10, 100_000_000} {
		b.Run(fmt.Sprint("calls=", calls), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if got, err := walk.Judge(io.LimitReader(eastward{}, 2*int64(calls)), "calls", nil); got.Moves != calls {
					b.Fatalf("Judge = %+v, %v, want %d moves", got, err, calls)
				}
			}
		})
	}
}

func TestAnUnknownDirectionPrintsAsANumber(t *testing.T) {
	if got, want := walk.West.String()+(walk.West+1).String(), "WDirection(4)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
