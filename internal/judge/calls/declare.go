package calls

import (
	"slices"
	"strings"
)

// Declare writes a signature as a student would in a language, or returns "" for one that has no driver.
func Declare(id string, f Function) string {
	if l, ok := languageOf(id); ok {
		return l.declare(f)
	}
	return ""
}

func camel(name string) string {
	words := strings.Split(name, "_")
	for i, word := range words[1:] {
		if word != "" {
			words[i+1] = strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return strings.Join(words, "")
}

func snake(name string) string {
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

// params writes each parameter of a function, with commas between.
func (f Function) params(write func(p Param) string) string {
	words := make([]string, len(f.Params))
	for i, p := range f.Params {
		words[i] = write(p)
	}
	return strings.Join(words, ", ")
}

// spell writes a type from the words for bool, int, long, float, string and void, and the text around an array's item.
func (t Type) spell(words, before, after string) string {
	base := strings.Split(words, ",")[slices.Index([]string{"bool", "int", "long", "float", "string", "void"}, t.Base)]
	return strings.Repeat(before, t.Dims) + base + strings.Repeat(after, t.Dims)
}
