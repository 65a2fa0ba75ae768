package viewer

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/hashlife/hashlife/hashlife"
	"github.com/hashlife/hashlife/hashlife/rule"
)

func open(t testing.TB, pattern string, opts ...hashlife.Option) *hashlife.Universe {
	t.Helper()
	u, err := hashlife.Open(t.Context(), pattern, append(opts, hashlife.WithThreads(1))...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(u.Close)
	return u
}

// A terminal is a simulated screen with a viewer running on it.
type terminal struct {
	tcell.SimulationScreen
	t        *testing.T
	shown    atomic.Pointer[string]
	restored atomic.Bool
	stop     context.CancelFunc
	done     chan struct{}
	err      error
}

// Show keeps the text as the viewer's own goroutine sees it.
func (s *terminal) Show() {
	s.SimulationScreen.Show()
	cells, width, _ := s.GetContents()
	var page strings.Builder
	for row := range slices.Chunk(cells, width) {
		for _, cell := range row {
			page.WriteString(string(cell.Runes))
		}
		page.WriteByte('\n')
	}
	s.shown.Store(new(page.String()))
}

func (s *terminal) Fini() {
	s.restored.Store(true)
	s.SimulationScreen.Fini()
}

func watch(t *testing.T, u *hashlife.Universe, o Options) *terminal {
	t.Setenv("NO_COLOR", "1")
	ctx, stop := context.WithCancel(t.Context())
	s := &terminal{SimulationScreen: tcell.NewSimulationScreen("UTF-8"), t: t, stop: stop, done: make(chan struct{})}
	s.shown.Store(new(""))
	go func() {
		defer close(s.done)
		s.err = Run(ctx, s, u, o)
	}()
	t.Cleanup(func() { <-s.done })
	s.await("gen ")
	return s
}

// await waits for the screen to match a regular expression, and returns what it shows.
func (s *terminal) await(pattern string) string {
	s.t.Helper()
	wanted := regexp.MustCompile(pattern)
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(2 * time.Millisecond) {
		if page := *s.shown.Load(); wanted.MatchString(page) {
			return page
		}
	}
	s.t.Fatalf("the screen never showed %q:\n%s", pattern, *s.shown.Load())
	return ""
}

func (s *terminal) press(keys string) {
	for _, key := range keys {
		if key < ' ' {
			s.InjectKey(tcell.Key(key), 0, 0)
		} else {
			s.InjectKey(tcell.KeyRune, key, 0)
		}
	}
}

// awaitBlock waits for a still life of 2×2 cells, at two pixels a cell, to start at a character.
func (s *terminal) awaitBlock(x, y int) {
	s.t.Helper()
	s.await(`\A` + strings.Repeat(` *\n`, y) + strings.Repeat(" ", x) + "[▄█]{4} ")
}

func TestKeysStepGoAndReset(t *testing.T) {
	s := watch(t, open(t, "gosper-gun"), Options{})
	s.press("nnn")
	s.await("gen 3  pop 48 .* paused")
	s.press("++++n")
	s.await("gen 11 .* speed 256/s")
	s.press("g3e30\r")
	s.await("gen 3e30  pop 5e29  zoom 1:2\\^")
	s.press("g30\r")
	s.await("gen 30  pop 41 ")
	s.press("gsoon\r")
	s.await(`"soon": `)
	s.press("r")
	s.await("gen 0  pop 36  zoom 2:1")
	s.press("- ")
	s.await(`gen [1-9]\d+ .* speed 128/s  playing`)
	s.press(" ?")
	s.await("(?s)back to the start.*paused")
}

func TestKeysMouseAndResizeMoveTheView(t *testing.T) {
	s := watch(t, open(t, "block"), Options{})
	s.awaitBlock(38, 10)
	s.press("lj")
	s.awaitBlock(34, 8)
	s.InjectMouse(5, 5, tcell.ButtonPrimary, 0)
	s.InjectMouse(15, 8, tcell.ButtonPrimary, 0)
	s.InjectMouse(15, 8, tcell.ButtonNone, 0)
	s.awaitBlock(44, 11)
	s.InjectMouse(44, 11, tcell.WheelUp, 0)
	s.await(`(?m)^ {44}█{8} (?s).*zoom 4:1`)
	s.press("ooo")
	s.await("zoom 1:2 ")
	s.press("f")
	s.awaitBlock(38, 10)
	s.SetSize(40, 13)
	if err := s.PostEvent(tcell.NewEventResize(40, 13)); err != nil {
		t.Fatal(err)
	}
	s.awaitBlock(18, 4)
	s.press("b")
	s.await("[\u2801-\u28ff]")
}

func TestSteppingBackRetracesTheStepsEvenPastTheHistory(t *testing.T) {
	s := watch(t, open(t, "r-pentomino"), Options{})
	s.press("g100\r")
	s.await("gen 100  pop 121 ")
	for generation := 101; generation <= 102+recentSteps; generation++ {
		s.press("n")
		s.await(fmt.Sprintf("gen %d .* paused", generation))
	}
	s.press(strings.Repeat("p", 2+recentSteps))
	s.await("gen 100  pop 121 .* paused")
	s.press("g2\r")
	s.await("gen 2  pop 7 ")
	s.press("ppp")
	s.await("gen 0  pop 5 .* paused")
}

func TestTheZoomFollowsAPatternThatShrinks(t *testing.T) {
	u := open(t, "block")
	if err := u.SetCell(big.NewInt(5000), big.NewInt(0), 1); err != nil {
		t.Fatal(err)
	}
	s := watch(t, u, Options{})
	s.await("zoom 1:6")
	s.press("n")
	s.await("gen 1  pop 4  zoom 2:1")
}

func TestTheCellUnderTheMouseOrCursorIsNamed(t *testing.T) {
	s := watch(t, open(t, "block"), Options{})
	s.awaitBlock(38, 10)
	s.InjectMouse(38, 11, tcell.ButtonNone, 0)
	s.await("x 0  y 0  alive")
	s.press("chh")
	s.await("x -2  y 0  dead")
	s.press("lllj")
	s.await("x 1  y 1  alive")
	s.press("LLL") // past the screen's edge
	s.await("x 25  y 1  dead")
}

func TestASelectionIsIdentifiedSavedAndPrintedAlone(t *testing.T) {
	u, printed := open(t, "gosper-gun"), make(chan string, 2)
	describe := func(context.Context) (string, error) {
		return fmt.Sprintf("%v cells %q", u.Population(), u.About().Name), nil
	}
	s := watch(t, u, Options{
		Print: func(line string) { printed <- line }, Identify: describe,
		Save: func(ctx context.Context, _ string) (string, error) { return describe(ctx) },
	})
	s.InjectMouse(2, 9, tcell.ButtonSecondary, 0)
	s.InjectMouse(9, 13, tcell.ButtonSecondary, 0)
	s.InjectMouse(9, 13, tcell.ButtonNone, 0)
	s.press("d")
	s.await(`(?s)pop 36 .*\n 4 cells ""`)
	s.press("sa\r")
	s.await(`saved a; 4 cells ""`)
	s.press("\x1bd")
	s.await(`36 cells "Gosper`)
	s.press("vlljvlw")
	s.await("--window 18,4,3,2")
	if got := <-printed; got != "--window 18,4,3,2" {
		t.Errorf("printed %q, want the window on the screen", got)
	}
}

func TestRandomKeysAndClicksNeverChangeThePattern(t *testing.T) {
	const keys = " nnpp+-rcvvwdhjklHJKLiofb?\x1b"
	buttons := []tcell.ButtonMask{tcell.ButtonNone, tcell.ButtonPrimary, tcell.ButtonSecondary, tcell.WheelUp, tcell.WheelDown}
	for seed, name := range []string{"B3/S23", "B2/S34H", "345/2/4:T40,40"} {
		r, err := rule.Parse(name)
		if err != nil {
			t.Fatal(err)
		}
		u, random := open(t, "soup:16x16:1", hashlife.WithRule(r)), rand.New(rand.NewPCG(uint64(seed), 0))
		want := u.Digest()
		s := watch(t, u, Options{Identify: func(context.Context) (string, error) { return u.Digest(), nil }})
		for i := range 300 {
			if random.IntN(3) == 0 {
				s.InjectMouse(random.IntN(90), random.IntN(30), buttons[random.IntN(len(buttons))], 0)
			} else {
				s.press(string(keys[random.IntN(len(keys))]))
			}
			time.Sleep(time.Duration(i%2) * time.Millisecond) // so that some come in bursts, and some alone
		}
		s.press("\x1brq")
		<-s.done
		if s.err != nil || u.Digest() != want {
			t.Errorf("%s: Run = %v, and the start has digest %s, want %s", name, s.err, u.Digest(), want)
		}
	}
}

func TestKeysWorkDuringAStepThatWouldTakeHours(t *testing.T) {
	seeds, err := rule.Parse("B2/S") // chaos that spreads at the speed of light
	if err != nil {
		t.Fatal(err)
	}
	s := watch(t, open(t, "soup:64x64:1", hashlife.WithRule(seeds)), Options{Generation: big.NewInt(1 << 40)})
	s.await(`working \d+%`)
	s.press("?")
	s.await("play or pause")
	s.press("iiiiiiiiiiiiiiii")
	s.await(`zoom 16:1 .* working`)
	s.press("\x1b")
	s.await("paused")
}

func TestSavingAsksBeforeItReplacesAFile(t *testing.T) {
	t.Chdir(t.TempDir())
	u := open(t, "glider")
	s := watch(t, u, Options{Save: func(_ context.Context, path string) (string, error) {
		return "a warning", os.WriteFile(path, []byte(u.Generation().String()), 0o666)
	}})
	for _, c := range []struct{ keys, screen, file string }{
		{"nnsa\r", "saved a; a warning", "2"},
		{"nsa\r", `(?s)gen 3 .*replace a\?`, "2"},
		{"n\r", "space play", "2"},
		{"sa\ry\r", "saved a", "3"},
		{"s" + filepath.Join("no", "a") + "\r", "open no.a: ", "3"},
	} {
		s.press(c.keys)
		s.await(c.screen)
		if got, _ := os.ReadFile("a"); string(got) != c.file {
			t.Errorf("after %q the file holds %q, want %q", c.keys, got, c.file)
		}
	}
}

func TestQuittingWaitsForASaveAndStaysIfItFails(t *testing.T) {
	u, outcome, saved := open(t, "glider"), make(chan error), ""
	s := watch(t, u, Options{Save: func(ctx context.Context, path string) (string, error) {
		select {
		case <-ctx.Done():
			return "", ctx.Err()
		case err := <-outcome:
			saved = path + u.Generation().String()
			return "", err
		}
	}})
	s.press("nsa\rq")
	s.await("saving, then quitting")
	outcome <- errors.New(strings.Repeat("a long story ", 10) + "and its advice")
	s.await("(?s) a long story.*\n.*and its advice")
	s.press("sb\rnrq")
	s.await("saving, then quitting")
	outcome <- nil
	<-s.done
	if s.err != nil || saved != "b1" {
		t.Errorf("Run = %v after saving %q, want nil after b1", s.err, saved)
	}
}

func TestASaveThatWaitsForAStepIsGivenUpWithIt(t *testing.T) {
	seeds, err := rule.Parse("B2/S")
	if err != nil {
		t.Fatal(err)
	}
	o := Options{Generation: big.NewInt(1 << 40), Save: func(context.Context, string) (string, error) {
		t.Error("a generation was saved that nobody asked for")
		return "", nil
	}}
	s := watch(t, open(t, "soup:64x64:1", hashlife.WithRule(seeds)), o)
	s.press("sa\rr")
	s.await(`working \d+%, then saving`)
	s.press("\x1b")
	s.await("(?s)paused.*not saved")

	s = watch(t, open(t, "soup:64x64:1", hashlife.WithRule(seeds), hashlife.WithMemory(1<<20)), Options{Save: o.Save})
	s.press("g1e9\rsa\r")
	s.await("not saved; out of memory")
}

func TestAPromptKeepsItsEndOnTheScreen(t *testing.T) {
	s := watch(t, open(t, "block"), Options{})
	s.press("s" + strings.Repeat("世", 50) + "end")
	s.await("end")
}

func TestEveryWayOutRestoresTheTerminal(t *testing.T) {
	for want, leave := range map[error]func(*terminal){
		nil:              func(s *terminal) { s.press(" q") },
		ErrInterrupted:   func(s *terminal) { s.InjectKey(tcell.KeyCtrlC, 0, 0) },
		context.Canceled: func(s *terminal) { s.stop() },
	} {
		s := watch(t, open(t, "acorn"), Options{})
		leave(s)
		<-s.done
		if !errors.Is(s.err, want) || !s.restored.Load() {
			t.Errorf("Run = %v with restored %v, want %v and true", s.err, s.restored.Load(), want)
		}
	}
}

func TestANameCannotSendEscapesToTheTerminal(t *testing.T) {
	watch(t, open(t, "block"), Options{Name: "a\x1b[2J"}).await(`a\\x1b\[2J`)
}

func TestThumbnailsShowTheCellsAndKeepToTheirRoom(t *testing.T) {
	for _, c := range []struct {
		pattern       string
		width, height int
		want          []string
	}{
		{"glider", 60, 12, []string{" ▀▄", "▀▀▀"}},
		{"glider", 2, 1, []string{"⠬⠆"}},
		{"block", 0, 1, nil},
	} {
		got := Thumbnail(t.Context(), open(t, c.pattern), c.width, c.height)
		if !slices.Equal(got, c.want) {
			t.Errorf("Thumbnail(%s, %d, %d) = %q, want %q", c.pattern, c.width, c.height, got, c.want)
		}
	}
}

// BenchmarkFrame steps a soup by a generation, and draws it on a screen of 200×50 characters.
func BenchmarkFrame(b *testing.B) {
	for _, side := range []int{16, 1000, 3162} {
		b.Run(fmt.Sprint("side=", side), func(b *testing.B) {
			screen := tcell.NewSimulationScreen("UTF-8")
			if err := screen.Init(); err != nil {
				b.Fatal(err)
			}
			defer screen.Fini()
			screen.SetSize(200, 50)
			v := newViewer(screen, open(b, fmt.Sprintf("soup:%dx%d:1", side, side)), Options{})
			defer v.close()
			for b.Loop() {
				if err := v.u.Advance(b.Context(), big.NewInt(1)); err != nil {
					b.Fatal(err)
				}
				v.renderPicture()
				v.draw()
			}
		})
	}
}
