package rule

import (
	"regexp"
	"strings"
	"unicode"
)

// commonRule returns the rule string that a well-known name stands for, with any
// History, Super or Investigator suffix. Case, spaces and punctuation are ignored.
func commonRule(name string) (string, bool) {
	if strings.ContainsAny(name, `/\`) {
		return "", false
	}
	key := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
	suffix := ""
	if rest, family, ok := cutFamily(key); ok {
		key, suffix = rest, family.String()
	}
	for _, common := range commonRules {
		for alias := range strings.FieldsSeq(common.names) {
			if alias == key && (suffix == "" || common.rule[0] == 'B') {
				return common.rule + suffix, true
			}
		}
	}
	return "", false
}

// The names are those in use at LifeWiki and in Mirek Wójtowicz's MCell.
var commonRules = [...]struct{ rule, names string }{
	{lifeName, "life conway conwaylife conwayslife gameoflife conwaysgameoflife"},
	{"B36/S125", "2x2"},
	{"B34/S34", "34life"},
	{"B357/S1358", "amoeba"},
	{"B4678/S35678", "anneal"},
	{"B0123478/S01234678", "antilife"},
	{"B345/S4567", "assimilation"},
	{"B378/S235678", "coagulations"},
	{"B3/S45678", "coral"},
	{"B3678/S34678", "dayandnight daynight"},
	{"B35678/S5678", "diamoeba"},
	{"B3/S023", "dotlife"},
	{"B37/S23", "drylife"},
	{"B3/S238", "eightlife"},
	{"B3/S12", "flock"},
	{"B1357/S02468", "fredkin"},
	{"B1/S1", "gnarl"},
	{"B36/S23", "highlife"},
	{"B38/S238", "honeylife"},
	{"B2-a/S12", "justfriends"},
	{"B3/S012345678", "lifewithoutdeath"},
	{"B2/S0", "livefreeordie"},
	{"B345/S5", "longlife"},
	{"B3/S12345", "maze"},
	{"B3/S1234", "mazectric"},
	{"B368/S245", "morley move"},
	{"B38/S23", "pedestrianlife"},
	{"B357/S238", "pseudolife"},
	{"B1357/S1357", "replicator"},
	{"B2/S", "seeds"},
	{"B234/S", "serviettes"},
	{"B3678/S235678", "stains"},
	{"B3/S2-i34q", "tlife"},
	{"B45678/S2345", "walledcities"},
	{"/2/3", "briansbrain"},
	{"12/34/3", "frogs"},
	{"345/2/4", "starwars"},
}

// unsupportedFamily names the family of a rule that is known but not run.
func unsupportedFamily(text string) string {
	switch {
	case matches(`^(r\d+,|\d+(,\d+){4}$|r\d+b\d+t\d+s\d+t\d+$)`, text):
		return "Larger than Life rules"
	case matches(`^(jvn-?29|nobili-?32|hutton-?32)$`, text):
		return "Golly's built-in von Neumann rules (JvN29, Nobili32 and Hutton32)"
	case matches(`^b[-\domp]*[omp][-\domp]*/?s[-\domp]*h$|^b\d*/?s[-\domp]*[omp][-\domp]*h$`, text):
		return "hexagonal rules with the letters o, m and p"
	case matches(`^b[\dxyz]*/?s[\dxyz]*l[eiorvb]?$`, text):
		return "triangular rules"
	}
	return ""
}

// looksSpelled reports whether text was meant as a rule string, not as a name.
func looksSpelled(text string) bool {
	return matches(`^([bs]?\d[^a-z]*$|[bs]\d|w\d+$|map.{6}|[bsg]?(\d[-\w]*)?/[bs]?(\d|/|$))`, text)
}

// matches compiles its pattern on each call: it runs only on the way to an error.
func matches(pattern, text string) bool {
	return regexp.MustCompile("(?i)" + pattern).MatchString(text)
}
