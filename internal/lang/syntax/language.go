package syntax

import (
	"path"
	"slices"
	"strings"
	"sync"
)

// Language says how one language's source is read. Its hooks may be nil, but for Outliner.
type Language struct {
	ID         string // as in the key syntax of a language file; Register sets it
	Extensions []string
	Headers    []string // the extensions of files that are read as this language, and are no program
	Reserved   string   // its keywords, basic types and constants, between spaces
	Lexical
	Grammar
	Semantics
	Outliner func(*Tree) Outline
	// Candidates lists the paths that a file's imports may mean, when the program starts in the folder root.
	Candidates func(o Outline, file, root string) []string

	once     sync.Once
	keywords map[string]bool
}

var languages []*Language

// Register adds a built-in language.
func Register(id string, l *Language) { l.ID, languages = id, append(languages, l) }

// ByID returns a language, or nil.
func ByID(id string) *Language {
	return find(func(l *Language) bool { return l.ID == id })
}

// ByExtension returns the language of a source file, or nil. A header has none.
func ByExtension(name string) *Language {
	extension := strings.ToLower(path.Ext(name))
	return find(func(l *Language) bool { return slices.Contains(l.Extensions, extension) })
}

// ForReading is ByExtension for a file that is only read, which may be a header.
func ForReading(name string) *Language {
	extension := strings.ToLower(path.Ext(name))
	return find(func(l *Language) bool {
		return slices.Contains(l.Extensions, extension) || slices.Contains(l.Headers, extension)
	})
}

func find(matches func(*Language) bool) *Language {
	if i := slices.IndexFunc(languages, matches); i >= 0 {
		return languages[i]
	}
	return nil
}

// Keywords returns the reserved words as a set, which must not be changed.
func (l *Language) Keywords() map[string]bool {
	l.once.Do(func() {
		l.keywords = map[string]bool{}
		for word := range strings.FieldsSeq(l.Reserved) {
			l.keywords[word] = true
		}
	})
	return l.keywords
}

// Outline says what a source declares and uses.
func (l *Language) Outline(src string) Outline { return l.Outliner(l.ParseShared(src)) }
