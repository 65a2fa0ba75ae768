package rule_test

import (
	"errors"
	"image/color"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/hashlife/hashlife/hashlife/rule"
)

const (
	tableHead = "@RULE Test\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n"
	treeHead  = "@RULE Test\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n"

	sampleTable = tableHead + "var a={1,2}\nvar b={0,a}\n0,a,b,0,0,a\n1,0,0,0,0,2\n"
	sampleTree  = treeHead + "1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n"
)

func define(t testing.TB, text string) *rule.Rule {
	t.Helper()
	r, err := rule.Define("Test", strings.NewReader(text))
	if err != nil {
		t.Fatalf("Define(%q): %v", text, err)
	}
	return r
}

func TestFilesAsPeopleSaveThemGiveTheSameRule(t *testing.T) {
	want := define(t, sampleTable)
	change := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(sampleTable) }
	for _, text := range []string{
		change("\n", "\r\n"),
		change("\n", "\r"),
		change("\n", " # caf\xe9\n\n\t"),
		change(",", " "),
		change(",", ",\u00a0", ":", " : ", "=", " = "),
		change("neighborhood:vonNeumann", "Neighbourhood:VonNeumann", "@TABLE", "@table"),
		change("1,0,0,0,0,2", "100002 some remark"),
		change("a,b,", "a,{0, 1, 2},"),
		change("{0,a}", "{0,{1},2}"),
		change("var b", "var b={1}\nvar b"),
		change("@TABLE", "Free text.\n@NAMES\n1 one\n@TABLE"),
		change("@TABLE", "See the\n@rule file, and the\n  @TABLE section below.\n@TABLE # here"),
		change("@TABLE", "@TABLE of transitions", "rotate4", "rotate4 (as in the paper)") + "@tree version is on the forum\n",
		"\ufeff" + strings.TrimSpace(sampleTable),
		"\xff\xfe" + strings.Join(strings.Split(sampleTable, ""), "\x00") + "\x00",
		"```\n" + sampleTable + "```\n",
		"[code]" + sampleTable + "[/code]",
		sampleTable + "@TREE\nnot read\n@ICONS\nXPM\n",
		sampleTable + "@RULE Other\n@COLORS\n1 1 1 1\n",
	} {
		got := define(t, text)
		checkNext(t, got, false, 500, func(c cells) uint8 { return want.Next(c, false) })
		if !slices.Equal(got.Colors(), want.Colors()) {
			t.Errorf("Define(%q) has colours %v, want %v", text, got.Colors(), want.Colors())
		}
	}
}

var fileFaults = map[string]string{
	"@RULE Test\n":                                   "no @TABLE or @TREE",
	"@RULE Test\n@TABLE\n0,0,0,0,0,0":                ":3: unexpected",
	"@RULE Test\n@TABLE\nn_states:257":               ":3: the number of states",
	"@RULE Test\n@TABLE\nneighborhood:Margolus":      ":3: the neighborhood",
	tableHead + "symmetries:rotate8":                 ":6: the symmetries",
	tableHead + "010001\nsymmetries:none":            ":7: symmetries cannot change",
	tableHead + "0,1,0,0,1":                          ":6: \"0,1,0,0,1\" has too few",
	tableHead + "0,1,0,0,0,1,2":                      "too many",
	tableHead + "010002 000012":                      "too many",
	tableHead + "symmetries:rotate4 and reflect":     ":6: the symmetries",
	tableHead + "0,3,0,0,0,1":                        "no state \"3\"",
	tableHead + "0,a,0,0,0,1":                        "neither a state nor a variable",
	tableHead + "var a={}":                           "empty",
	tableHead + "var ={1}":                           "variable's name",
	tableHead + "var a={1,2}\n0,1,0,0,0,a":           ":7: the output",
	tableHead + "0,0,0,0,0,1":                        "empty space",
	treeHead:                                         "no nodes",
	treeHead + "1 0 1":                               "num_nodes is 5",
	treeHead + "1 0 2":                               ":6: there is no state 2",
	treeHead + "1 0":                                 "1 entries",
	treeHead + "6 0 0":                               "level 6",
	treeHead + "1 0 1\n2 0 1":                        ":7: 1 is not an earlier node",
	treeHead + "1 0 1\n3 0 0":                        "at level 2",
	treeHead + "1 0 1\nnum_states=3":                 "want a node",
	treeHead + strings.Repeat("1 0 1\n", 5):          "want the root",
	strings.Replace(sampleTree, "1 0 1", "1 1 1", 1): "empty space",
}

func TestBadFilesAreRefusedWithTheLineAndTheCause(t *testing.T) {
	for text, want := range fileFaults {
		if _, err := rule.Define("Test", strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Define(%q): %v, want an error with %q", text, err, want)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestFilesPastALimitAreRefused(t *testing.T) {
	bound := "@RULE Test\n@TABLE\nn_states:20\nneighborhood:Moore\nsymmetries:rotate8reflect\n" +
		"var a={1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17}\nvar b={a}\nvar c={a}\nvar d={a}\n0,a,a,b,b,c,c,d,d,1\n"
	for want, in := range map[string]io.Reader{
		"1048576 transitions": strings.NewReader(bound),
		"262144 variables":    strings.NewReader(tableHead + strings.Repeat("var a={1}\n", 1<<18+1)),
		"64 MiB":              endless{},
		"timeout":             iotest.ErrReader(iotest.ErrTimeout),
	} {
		if _, err := rule.Define("Test", in); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestDefineKeepsItsTextAndChecksTheName(t *testing.T) {
	for _, text := range []string{"Test:t5", ":T5,5"} {
		r, err := rule.Define(text, strings.NewReader(sampleTree))
		if err != nil || r.String() != "Test:T5,5" || r.Family() != rule.Table || r.Definition() != sampleTree {
			t.Errorf("Define(%q) = %v, %v; want Test:T5,5 with its definition", text, r, err)
		}
	}
	if _, err := rule.Define("Other", strings.NewReader(sampleTree)); !errors.Is(err, rule.ErrUnknown) {
		t.Errorf("Define under another name: %v, want ErrUnknown", err)
	}
}

func TestOlderFilesAndOddNamesAreFound(t *testing.T) {
	dir := t.TempDir()
	for file, whole := range map[string]string{"Old.table": sampleTable, "Older.tree": sampleTree, "MapleTree.rule": sampleTable} {
		name, ending, _ := strings.Cut(file, ".")
		text := whole
		if ending != "rule" {
			text = strings.SplitN(whole, "\n", 3)[2]
		}
		if err := os.WriteFile(filepath.Join(dir, file), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		got, err := rule.Parse(name, dir)
		if err != nil || got.String() != name {
			t.Fatalf("Parse(%q) = %v, %v", name, got, err)
		}
		if _, err := rule.Parse(file, dir); err != nil {
			t.Error(err)
		}
		want := define(t, whole)
		checkNext(t, got, false, 500, func(c cells) uint8 { return want.Next(c, false) })
	}
}

func TestColorsComeFromStatesAndGradients(t *testing.T) {
	r := define(t, strings.Replace(tableHead, ":3", ":5", 1)+
		"@COLORS\n0 0 0 30 60 90 a gradient\n0 1 2 3 black\n#1 9 9 9\n4 7,8,9\n5 9 9 9\n2 300 0 0\n")
	want := []color.RGBA{{1, 2, 3, 255}, {0, 0, 0, 255}, {10, 20, 30, 255}, {20, 40, 60, 255}, {7, 8, 9, 255}}
	r.Colors()[0].R++
	if got := r.Colors(); !slices.Equal(got, want) {
		t.Errorf("Colors() = %v, want %v", got, want)
	}
}

func TestDefaultColorsTellTheStatesApart(t *testing.T) {
	for _, text := range []string{"Life", "/2/3", "/2/256", "LifeHistory", "LifeSuper", "LifeInvestigator"} {
		r, seen := parse(t, text), map[color.RGBA]bool{}
		for _, c := range r.Colors() {
			seen[c] = true
		}
		if len(seen) != r.States() {
			t.Errorf("%v has %d colours, want %d", r, len(seen), r.States())
		}
	}
}

// gollyRules returns the .rule files of an installed Golly.
func gollyRules(t testing.TB) []string {
	paths, _ := filepath.Glob("/usr/share/golly/Rules/*.rule")
	if len(paths) == 0 {
		t.Skip("Golly is not installed")
	}
	return paths
}

func TestGollysRulesLoadAndAgreeWithTheirOtherForms(t *testing.T) {
	for _, path := range gollyRules(t) {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		text := string(data)
		r, err := rule.Define("", strings.NewReader(text))
		if err != nil {
			t.Errorf("%s: %v", path, err)
			continue
		}
		other, _ := rule.Parse(r.String()) // Life, LifeHistory and a few more need no file
		if strings.Contains(text, "\n@TABLE") && strings.Contains(text, "\n@TREE") {
			if other, err = rule.Define("", strings.NewReader(strings.Replace(text, "\n@TABLE", "\n@SKIP", 1))); err != nil {
				t.Errorf("the tree of %s: %v", path, err)
			}
		}
		if other != nil {
			checkNext(t, r, false, 20000, func(c cells) uint8 { return other.Next(c, false) })
		}
	}
}

func FuzzADefinedRuleStaysWithinItsStates(f *testing.F) {
	f.Add(sampleTable + "@COLORS\n1 2 3 4\n")
	f.Add(strings.Replace(sampleTable, "rotate4", "permute", 1))
	f.Add(sampleTree)
	for text := range fileFaults {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := rule.Define("", strings.NewReader(text))
		if err != nil {
			checkMessage(t, err)
			return
		}
		again, err := rule.Define(r.String(), strings.NewReader(r.Definition()))
		if err != nil {
			t.Fatalf("the rule's own definition is refused: %v", err)
		}
		checkNext(t, r, false, 50, func(c cells) uint8 { return min(again.Next(c, false), uint8(len(r.Colors())-1)) })
	})
}

func BenchmarkParse(b *testing.B) {
	for _, text := range []string{"B3/S23", "B2-a/S12", "WireWorld", "Langtons-Loops", "Tempesti"} {
		b.Run("rule="+strings.ReplaceAll(text, "/", ""), func(b *testing.B) {
			dir := filepath.Dir(gollyRules(b)[0])
			for b.Loop() {
				parse(b, text, dir)
			}
		})
	}
}
