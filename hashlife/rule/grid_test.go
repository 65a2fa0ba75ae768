package rule_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestEdgesReadTheCellsThatGollyJoinsThemTo(t *testing.T) {
	// The cells of each grid are lettered in reading order, and drawn here with
	// the ring around them.
	for suffix, want := range map[string]string{
		"P4,3":    "...... .abcd. .efgh. .ijkl. ......",
		"T4,3":    "lijkli dabcda hefghe lijkli dabcda",
		"T4+1,3":  "klijkl dabcda hefghe lijkli abcdab",
		"T4,3-1":  "dijkle habcdi lefgha dijkle habcdi",
		"K4*,3":   "ilkjil dabcda hefghe lijkli adcbad",
		"K4*+1,3": "lkjilk dabcda hefghe lijkli dcbadc",
		"K4,3*":   "dijkla labcdi hefghe dijkla labcdi",
		"K3,2*+1": "fdefd cabca fdefd cabca",
		"C4,3":    "alkjid labcdi hefghe dijkla idcbal",
		"S3":      "aadgc aabcg bdefh cghii gcfii",
	} {
		g := parse(t, "Life:"+suffix).Grid()
		w, h := g.Size()
		var rows []string
		for y := -h/2 - 1; y <= h-h/2; y++ {
			row := ""
			for x := -w/2 - 1; x <= w-w/2; x++ {
				if x, y, ok := g.Wrap(x, y); ok {
					row += fmt.Sprintf("%c", 'a'+(y+h/2)*w+x+w/2)
				} else {
					row += "."
				}
			}
			rows = append(rows, row)
		}
		if got := strings.Join(rows, " "); got != want {
			t.Errorf(":%s reads %s, want %s", suffix, got, want)
		}
	}
}

func TestAnInfiniteSideNeverWraps(t *testing.T) {
	const far = 1 << 60
	g := parse(t, "Life:T0,4").Grid()
	if x, y, ok := g.Wrap(far, 2); x != far || y != -2 || !ok {
		t.Errorf("Wrap(2^60, 2) = %d, %d, %v; want 2^60, -2, true", x, y, ok)
	}
	if !g.Bounded() || !g.Contains(-far, 1) || g.Contains(0, 2) {
		t.Errorf("%v should be bounded, and hold rows -2 to 1 only", g)
	}
}
