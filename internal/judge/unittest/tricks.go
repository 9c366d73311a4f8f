package unittest

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// In Go and C++ a name is bound when it is compiled, so what a student's file replaces there shows in its source.

// words returns the names that the teacher's files use by themselves, and not as members.
func (s *Suite) words() map[string]bool {
	words := map[string]bool{}
	for _, f := range s.Files() {
		if language := languageOf(f.Path); language != nil {
			code := tokens(language.ID, string(f.Data))
			for i, t := range code {
				if t.Kind == syntax.Word && !code.Get(i-1).Is(".", "->") {
					words[t.Text] = true
				}
			}
		}
	}
	return words
}

// goDoubts finds the predeclared names, of those by which a test measures or compares, that the student's package redefines.
func (s *Suite) goDoubts(files []submission.File) (doubts []Doubt) {
	measuring := strings.Fields("len cap true false nil panic recover string bool byte rune int int64 float64")
	used, testsMore := s.words(), false
	for _, f := range files {
		code := tokens("go", string(f.Data))
		for _, name := range slices.Sorted(maps.Keys(goNames(code))) {
			if !slices.Contains(measuring, name) {
				testsMore = testsMore || used[name]
			} else if used[name] {
				at := slices.IndexFunc(code, func(t syntax.Token) bool { return t.Text == name && t.Depth <= 1 })
				reason := fmt.Sprintf("%s:%d replaces the built-in %s, which the tests use", f.Path, code.Get(at).Line, name)
				doubts = append(doubts, Doubt{reason, "replaces " + name})
			}
		}
	}
	if !testsMore { // then that name is what they test
		return nil
	}
	return doubts
}

// macro is a #define or an #undef of a student's.
type macro struct {
	place, name string
	parameters  []string
	body        string
}

func macrosOf(files []submission.File) (all []macro) {
	directive := regexp.MustCompile(`(?s)^#\s*(?:define|undef)\s+(\w+)(?:\(([^)]*)\))?(.*)`)
	for _, f := range files {
		for _, t := range tokens("cpp", string(f.Data)) {
			if t.Kind != syntax.Directive {
				continue
			}
			if m := directive.FindStringSubmatch(t.Text); m != nil {
				all = append(all, macro{fmt.Sprintf("%s:%d", f.Path, t.Line), m[1], wordsOf(m[2]), m[3]})
			}
		}
	}
	return all
}

// cppDoubts finds the macros that turn a function or a truth value of the tests into a constant, and an == that is always true.
func (s *Suite) cppDoubts(files []submission.File) (doubts []Doubt) {
	used := s.words()
	for _, m := range macrosOf(files) {
		body := wordsOf(m.body)
		ignoresArguments := len(m.parameters) > 0 && len(body) > 0 &&
			!slices.ContainsFunc(body, func(word string) bool { return word == "__VA_ARGS__" || slices.Contains(m.parameters, word) })
		flipsTruth := m.name == "true" && slices.Equal(body, []string{"false"}) || m.name == "false" && slices.Equal(body, []string{"true"})
		if used[m.name] && m.name == strings.ToLower(m.name) && (ignoresArguments || flipsTruth) {
			doubts = append(doubts, Doubt{m.place + " replaces " + m.name + ", which the tests use", "replaces " + m.name})
		}
	}
	for _, f := range files {
		code := tokens("cpp", string(f.Data))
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
				doubts = append(doubts, Doubt{reason, "operator=="})
			}
		}
	}
	return doubts
}

// listed writes doubts as the rows of an array in Go or C++.
func listed(doubts []Doubt) (rows string) {
	for _, d := range doubts {
		rows += row(d.Reason, d.Kind)
	}
	return rows
}

// row writes strings as a row of an array in Go, C++ or Java.
func row(texts ...string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = `"` + strings.Map(func(r rune) rune {
			if r < ' ' || r == '"' || r == '\\' {
				return '_'
			}
			return r
		}, text) + `"`
	}
	return "{" + strings.Join(quoted, ", ") + "}, "
}
