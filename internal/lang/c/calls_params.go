package c

import (
	"regexp"
	"slices"
	"strings"

	"grader/internal/judge/calls"
	"grader/internal/lang/syntax"
)

// cType is a parameter's or a result's type as the student wrote it.
type cType struct {
	whole string // all of it, as in "const char * *"
	base  string // without const and pointers, as in "char"
	stars int    // its pointers and [] together
}

func readCType(ts syntax.Tokens, cpp bool) (t cType) {
	var base syntax.Tokens
	for _, token := range ts {
		if token.Text == "*" && !calls.Has(ts, "<") {
			t.stars++
		} else if !token.Is("const", "restrict", "register", "static", "inline", "constexpr", "extern", "&") {
			base = append(base, token)
		}
	}
	t.base, t.whole = calls.Join(base), calls.Join(ts)
	if t.base == "string" && !cpp { // as CS50's library has it
		t.base, t.stars = "char", t.stars+1
	}
	return t
}

// pointer writes the base type with that many stars.
func (t cType) pointer(stars int) string { return t.base + " " + strings.Repeat("*", stars) }

// holds reports whether the type has the pointers that a signature's type needs. A char holds a string of one letter.
func (t cType) holds(wanted calls.Type) bool {
	if wanted.Base == "string" && t.base == "char" {
		return wanted.Dims <= 2 && (t.stars == wanted.Dims || t.stars == wanted.Dims+1)
	}
	return t.stars == wanted.Dims && wanted.Dims <= 2 && t.base != "void"
}

// cParam is a parameter of the student's function.
type cParam struct {
	cType
	name       string
	width      string // of a matrix whose rows lie end to end: the 3 of "int grid[][3]"
	hasDefault bool
}

func readCParam(ts syntax.Tokens, cpp bool) (p cParam) {
	if at := slices.IndexFunc(ts, func(t syntax.Token) bool { return t.Text == "=" }); at >= 0 {
		ts, p.hasDefault = ts[:at], true
	}
	var opens []int
	for i, t := range ts {
		if t.Text == "[" {
			opens = append(opens, i)
		}
	}
	if len(opens) == 2 && opens[1] < len(ts)-1 {
		p.width = calls.Join(ts[opens[1]+1 : len(ts)-1])
	}
	if len(opens) > 0 {
		ts = ts[:opens[0]]
	}
	last := ts.Get(len(ts) - 1)
	if len(ts) > 1 && last.Kind == syntax.Word && !cGrammar.Keywords()[last.Text] && !ts.Are(len(ts)-2, "::") {
		ts, p.name = ts[:len(ts)-1], last.Text
	}
	p.cType = readCType(ts, cpp)
	p.stars += len(opens)
	return p
}

// holds leaves a C++ type with no pointer to the driver's templates, which read into whatever it is.
func (p cParam) holds(wanted calls.Type, cpp bool) bool {
	if cpp && p.stars == 0 {
		return true
	}
	return p.cType.holds(wanted) && (cpp || wanted.Base != "string" || p.base == "char")
}

func (p cParam) canBeLength() bool {
	return p.stars <= 1 && slices.ContainsFunc(strings.Fields(p.base), func(word string) bool {
		return strings.HasSuffix(word, "_t") || slices.Contains([]string{"int", "long", "short", "unsigned", "ll"}, word)
	}) && !strings.Contains(p.base, "<")
}

// findLengths says which parameters are lengths of arrays; the others take the signature's arguments, in order.
// Types do not settle f(int *xs, int a, int b), so the reading that the names favour wins,
// and then the one with a length right after its array.
func findLengths(params []cParam, wanted []calls.Param, cpp bool) (isLength []bool, ok bool) {
	const mostParams = 16 // every choice is tried
	lengthName := regexp.MustCompile(`^[lmn]$|len|size|sz|count|rows|col|^n_|^num_`)
	best := -1
	var try func(chosen []bool, rest []calls.Param, score int)
	try = func(chosen []bool, rest []calls.Param, score int) {
		i := len(chosen)
		if i == len(params) {
			if len(rest) == 0 && score > best {
				isLength, best = slices.Clone(chosen), score
			}
			return
		}
		p := params[i]
		if len(params)-i > len(rest) && p.canBeLength() && len(params) <= mostParams {
			gain := 0
			if lengthName.MatchString(strings.ToLower(p.name)) {
				gain += 2
			}
			if i > 0 && params[i-1].stars > 0 && params[i-1].pointer(params[i-1].stars) != "char *" {
				gain++
			}
			try(append(chosen, true), rest, score+gain)
		}
		if len(rest) > 0 && p.holds(rest[0].Type, cpp) {
			if calls.Plain(p.name) == calls.Plain(rest[0].Name) {
				score += 4
			}
			try(append(chosen, false), rest[1:], score)
		}
	}
	try(nil, wanted, 0)
	return isLength, best >= 0
}
