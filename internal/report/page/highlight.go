package page

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"grader/internal/syntax"
)

// The kinds of piece. source.css has a colour for each but the first.
const (
	plainPiece     = " "
	keywordPiece   = "k"
	literalPiece   = "s"
	numberPiece    = "n"
	directivePiece = "d"
	commentPiece   = "c"
)

// languageOf returns the language to colour a file as, or nil.
func languageOf(name string) *syntax.Language {
	if slices.Contains([]string{".h", ".hh", ".hpp", ".hxx"}, strings.ToLower(path.Ext(name))) {
		return syntax.ByID("cpp")
	}
	return syntax.ByExtension(name)
}

// highlight splits a source into lines, and each line into pieces that start with their kind. Without a language all is plain.
func highlight(src string, language *syntax.Language) [][]string {
	if src == "" {
		return nil
	}
	src = strings.TrimSuffix(src, "\n")
	lines, done := [][]string{{}}, 0
	add := func(kind string, end int) {
		for i, part := range strings.Split(src[done:end], "\n") {
			if i > 0 {
				lines = append(lines, []string{})
			}
			if part != "" {
				lines[len(lines)-1] = append(lines[len(lines)-1], kind+part)
			}
		}
		done = end
	}
	if language != nil {
		code, comments := language.Tokenize(src)
		tokens := append(code, comments...)
		slices.SortFunc(tokens, func(a, b syntax.Token) int { return cmp.Compare(a.Offset, b.Offset) })
		for _, t := range tokens {
			if kind := pieceKind(t, language); kind != plainPiece && t.Offset >= done {
				add(plainPiece, t.Offset)
				add(kind, t.Offset+len(t.Text))
			}
		}
	}
	add(plainPiece, len(src))
	return lines
}

func pieceKind(t syntax.Token, language *syntax.Language) string {
	switch {
	case t.Kind == syntax.Word && language.Keywords()[t.Text]:
		return keywordPiece
	case t.Kind == syntax.Literal:
		return literalPiece
	case t.Kind == syntax.Number:
		return numberPiece
	case t.Kind == syntax.Directive:
		return directivePiece
	case t.Kind == syntax.Comment:
		return commentPiece
	}
	return plainPiece
}
