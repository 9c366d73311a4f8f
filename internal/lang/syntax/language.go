package syntax

import (
	"path"
	"slices"
	"strings"
)

// Language is one of the seven whose source this package reads.
type Language struct {
	ID         string // as in the key syntax of a language file
	Extensions []string
	Outline    func(src string) Outline
	// Candidates lists the paths that a file's imports may mean, when the program
	// starts in the folder root. It is nil where imports do not name files.
	Candidates func(o Outline, file, root string) []string

	dialect dialect
}

// Tokenize splits a source into code and comments, which together cover all but its blanks.
// It stops after about a million tokens.
func (l *Language) Tokenize(src string) (code, comments Tokens) { return tokenize(src, l.dialect) }

var languages = []Language{
	{"c", []string{".c"}, C, includeCandidates, dialectC},
	{"cpp", []string{".cpp", ".cc", ".cxx", ".c++"}, C, includeCandidates, dialectC},
	{"go", []string{".go"}, Go, nil, dialectGo},
	{"java", []string{".java"}, Java, nil, dialectJava},
	{"python", []string{".py", ".py3", ".pyw"}, Python, pythonCandidates, dialectPython},
	{"javascript", []string{".js", ".mjs", ".cjs"}, JavaScript, nodeCandidates, dialectJavaScript},
	{"rust", []string{".rs"}, Rust, rustCandidates, dialectRust},
}

// ByID returns a language, or nil.
func ByID(id string) *Language {
	return find(func(l Language) bool { return l.ID == id })
}

// ByExtension returns the language of a source file, or nil. A header has none.
func ByExtension(name string) *Language {
	extension := strings.ToLower(path.Ext(name))
	return find(func(l Language) bool { return slices.Contains(l.Extensions, extension) })
}

func find(matches func(Language) bool) *Language {
	if i := slices.IndexFunc(languages, matches); i >= 0 {
		return &languages[i]
	}
	return nil
}
