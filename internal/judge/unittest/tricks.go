package unittest

import (
	"strings"

	"grader/internal/lang/syntax"
)

// Where a name is bound when it is compiled, what a student's file replaces shows in its source. These serve the search for it.

// Words returns the names that the teacher's files use by themselves, and not as members.
func (s *Suite) Words() map[string]bool {
	words := map[string]bool{}
	for _, f := range s.Files() {
		if language := LanguageOf(f.Path); language != nil {
			code := Tokenize(language.ID, string(f.Data))
			for i, t := range code {
				if t.Kind == syntax.Word && !code.Get(i-1).Is(".", "->") {
					words[t.Text] = true
				}
			}
		}
	}
	return words
}

// TrickRows writes tricks as the rows of an array in Go or C++.
func TrickRows(tricks []Trick) (rows string) {
	for _, d := range tricks {
		rows += Row(d.Reason, d.Kind)
	}
	return rows
}

// Row writes strings as a row of an array in Go, C++ or Java.
func Row(texts ...string) string { return "{" + strings.TrimSuffix(Quoted(texts...), ", ") + "}, " }

// Quoted writes strings as literals, each with a comma after it.
func Quoted(texts ...string) (quoted string) {
	for _, text := range texts {
		quoted += `"` + strings.Map(func(r rune) rune {
			if r < ' ' || r == '"' || r == '\\' {
				return '_'
			}
			return r
		}, text) + `", `
	}
	return quoted
}
