package calls

import (
	"slices"
	"strconv"
	"strings"

	"grader/internal/base/lists"
)

// Camel writes sort_words as sortWords.
func Camel(name string) string {
	words := strings.Split(name, "_")
	for i, word := range words[1:] {
		if word != "" {
			words[i+1] = strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return strings.Join(words, "")
}

// Snake writes sortWords as sort_words.
func Snake(name string) string {
	var out strings.Builder
	for i, r := range name {
		if r >= 'A' && r <= 'Z' {
			if r += 'a' - 'A'; i > 0 && name[i-1] != '_' {
				out.WriteByte('_')
			}
		}
		out.WriteRune(r)
	}
	return out.String()
}

// WriteParams writes each parameter of a function, with commas between.
func (f Function) WriteParams(write func(p Param) string) string {
	return strings.Join(lists.Map(f.Params, write), ", ")
}

// Spell writes a type from the words for bool, int, long, float, string and void, and the text around an array's item.
func (t Type) Spell(words, before, after string) string {
	base := strings.Split(words, ",")[slices.Index([]string{"bool", "int", "long", "float", "string", "void"}, t.Base)]
	return strings.Repeat(before, t.Dims) + base + strings.Repeat(after, t.Dims)
}

// QuoteAll writes words as the items of a list in a driver.
func QuoteAll(words []string) string {
	return strings.Join(lists.Map(words, strconv.Quote), ", ")
}
