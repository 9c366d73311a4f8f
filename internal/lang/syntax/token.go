// Package syntax reads source code: as tokens, as a tree of statements, and as an outline of what a file declares and needs.
// It never fails, whatever the bytes: broken code is the compiler's to explain. Sources should be UTF-8 with LF line ends.
package syntax

import (
	"slices"
	"strings"
)

// Kind is a class of tokens.
type Kind uint8

// The kinds of token.
const (
	End       Kind = iota // beyond either end of the source
	Word                  // a name or a keyword
	Literal               // a string, character or regular expression, with its quotes
	Number                // without a sign
	Mark                  // one character of punctuation, or one of => :: -> ==
	Directive             // a whole line for the C preprocessor
	Comment               // also the lines that an #if 0 turns off
)

// Token is a piece of a source. A comment has no First, Depth or Close.
type Token struct {
	Kind   Kind
	First  bool   // it starts its line, and no backslash joins that to the line before
	Text   string // exactly as in the source
	Offset int    // in bytes
	Line   int    // where it starts, from 1
	Depth  int    // how many brackets of any sort are open around it
	Close  int    // of an opening bracket: the index of its closing one, or else the number of tokens
}

// Is reports whether the token has one of the texts.
func (t Token) Is(texts ...string) bool { return slices.Contains(texts, t.Text) }

// Unquoted returns a literal without its quotes. Escapes stay as they are.
func (t Token) Unquoted() string { return strings.Trim(t.Text, "\"'`") }

// Tokens are in the order of their source.
type Tokens []Token

// Get returns a token of kind End for an index out of range.
func (ts Tokens) Get(i int) Token {
	if i < 0 || i >= len(ts) {
		return Token{}
	}
	return ts[i]
}

// Are reports whether the tokens from i on have these texts.
func (ts Tokens) Are(i int, texts ...string) bool {
	for n, want := range texts {
		if ts.Get(i+n).Text != want {
			return false
		}
	}
	return true
}

// Holds reports whether tokens with these texts stand in a row somewhere.
func (ts Tokens) Holds(texts ...string) bool {
	for i := range ts {
		if ts.Are(i, texts...) {
			return true
		}
	}
	return false
}

// Has reports whether any of the tokens has one of the texts.
func (ts Tokens) Has(texts ...string) bool {
	return slices.ContainsFunc(ts, func(t Token) bool { return t.Is(texts...) })
}

// Dotted returns the name a.b.c that starts at i.
func (ts Tokens) Dotted(i int) string {
	var name strings.Builder
	for ; ts.Get(i).Kind == Word; i += 2 {
		name.WriteString(ts[i].Text)
		if !ts.Are(i+1, ".") {
			break
		}
		name.WriteByte('.')
	}
	return name.String()
}

// EndsValue reports whether an expression may end with the token at i.
func (ts Tokens) EndsValue(i int) bool {
	return ts[i].Kind != Mark || ts[i].Is(")", "]", "}") || ts.Are(i-1, "+", "+") || ts.Are(i-1, "-", "-")
}
