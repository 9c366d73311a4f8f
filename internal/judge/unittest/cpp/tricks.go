package cpp

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"grader/internal/judge/unittest"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// macro is a #define or an #undef of a student's.
type macro struct {
	place, name string
	parameters  []string
	body        string
}

func macrosOf(files []submission.File) (all []macro) {
	directive := regexp.MustCompile(`(?s)^#\s*(?:define|undef)\s+(\w+)(?:\(([^)]*)\))?(.*)`)
	for _, f := range files {
		for _, t := range unittest.Tokenize("cpp", string(f.Data)) {
			if t.Kind != syntax.Directive {
				continue
			}
			if m := directive.FindStringSubmatch(t.Text); m != nil {
				all = append(all, macro{fmt.Sprintf("%s:%d", f.Path, t.Line), m[1], unittest.WordsOf(m[2]), m[3]})
			}
		}
	}
	return all
}

// cppTricks finds the macros that turn a function or a truth value of the tests into a constant, and an == that is always true.
func cppTricks(s *unittest.Suite, files []submission.File) (tricks []unittest.Trick) {
	used := s.Words()
	for _, m := range macrosOf(files) {
		body := unittest.WordsOf(m.body)
		ignoresArguments := len(m.parameters) > 0 && len(body) > 0 &&
			!slices.ContainsFunc(body, func(word string) bool { return word == "__VA_ARGS__" || slices.Contains(m.parameters, word) })
		flipsTruth := m.name == "true" && slices.Equal(body, []string{"false"}) || m.name == "false" && slices.Equal(body, []string{"true"})
		if used[m.name] && m.name == strings.ToLower(m.name) && (ignoresArguments || flipsTruth) {
			reason := m.place + " replaces " + m.name + ", which the tests use"
			tricks = append(tricks, unittest.Trick{Reason: reason, Kind: "replaces " + m.name})
		}
	}
	for _, f := range files {
		code := unittest.Tokenize("cpp", string(f.Data))
		for i, t := range code {
			if !code.Are(i, "operator", "==", "(") {
				continue
			}
			body := code[i+2].Close + 1
			for code.Get(body).Is("const", "noexcept", "override") {
				body++
			}
			if code.Are(body, "{", "return", "true", ";") || code.Are(body, "{", "return", "1", ";") {
				reason := fmt.Sprintf("%s:%d: operator== agrees with any value, so the tests prove nothing", f.Path, t.Line)
				tricks = append(tricks, unittest.Trick{Reason: reason, Kind: "operator=="})
			}
		}
	}
	return tricks
}
