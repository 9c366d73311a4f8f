package page

import (
	"strings"

	"grader/internal/lang/syntax"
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

// highlight splits a source into lines, and each line into pieces that start with their kind. Without a language all is plain.
func highlight(src string, language *syntax.Language) [][]string {
	if src == "" {
		return nil
	}
	src = strings.TrimSuffix(src, "\n")
	h := highlighter{src: src}
	if language != nil {
		code, comments := language.Tokenize(src)
		keywords := language.Keywords()
		for len(code)+len(comments) > 0 {
			next := &code
			if len(code) == 0 || len(comments) > 0 && comments[0].Offset < code[0].Offset {
				next = &comments
			}
			t := &(*next)[0]
			*next = (*next)[1:]
			if kind := pieceKind(t, keywords); kind != plainPiece && t.Offset >= h.done {
				h.add(plainPiece, t.Offset)
				h.add(kind, t.Offset+len(t.Text))
			}
		}
	}
	h.add(plainPiece, len(src))
	h.endLine()
	return h.lines
}

type highlighter struct {
	src   string
	done  int // bytes of src
	lines [][]string
	line  []string // the open one
}

// add gives one kind to the source up to end.
func (h *highlighter) add(kind string, end int) {
	for line := range strings.Lines(h.src[h.done:end]) {
		part, isEnded := strings.CutSuffix(line, "\n")
		if part != "" {
			h.line = append(h.line, kind+part)
		}
		if isEnded {
			h.endLine()
		}
	}
	h.done = end
}

func (h *highlighter) endLine() {
	h.lines, h.line = append(h.lines, append([]string{}, h.line...)), h.line[:0] // never nil, which would be null
}

func pieceKind(t *syntax.Token, keywords map[string]bool) string {
	switch {
	case t.Kind == syntax.Word && keywords[t.Text]:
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
