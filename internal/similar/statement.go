package similar

import (
	"grader/internal/lang/syntax"
	"slices"
)

// token is a token of the source, small enough to copy.
type token struct {
	text  string
	kind  tokenKind
	line  int32
	given bool // it is starter code
}

type tokenKind uint8

const (
	mark tokenKind = iota
	keyword
	name
	number
	literal
)

// tokens are a part of one statement.
type tokens []token

func (ts tokens) text(i int) string {
	if i < 0 || i >= len(ts) {
		return ""
	}
	return ts[i].text
}

func (ts tokens) is(i int, texts ...string) bool { return slices.Contains(texts, ts.text(i)) }

// as returns another token in the same place.
func (t token) as(kind tokenKind, text string) token {
	t.kind, t.text = kind, text
	return t
}

func (ts tokens) isName(i int) bool { return i >= 0 && i < len(ts) && ts[i].kind == name }

// statement is a simple statement, or a head such as "if (x)" or "void f()" with its body.
type statement struct {
	tokens
	body    []*statement
	hasBody bool
	file    int32
	endLine int32 // of its body

	parent   *statement
	function string // the name that it defines
	live     bool   // it can affect what the program does
}

// walk visits statements in order, each before its body.
func walk(list []*statement, visit func(*statement)) {
	for _, s := range list {
		visit(s)
		walk(s.body, visit)
	}
}

func classify(code syntax.Tokens, language *syntax.Language) tokens {
	all, keywords := make(tokens, len(code)), language.Keywords()
	for i := range code {
		t, kind := &code[i], mark
		switch {
		case t.Kind == syntax.Word && keywords[t.Text]:
			kind = keyword
		case t.Kind == syntax.Word:
			kind = name
		case t.Kind == syntax.Number:
			kind = number
		case t.Kind == syntax.Literal:
			kind = literal
		}
		all[i] = token{text: t.Text, kind: kind, line: int32(t.Line)}
	}
	return all
}
