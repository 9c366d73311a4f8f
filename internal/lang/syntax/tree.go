package syntax

import (
	"iter"
	"slices"
	"sort"
)

// Tree is a source as tokens and statements.
type Tree struct {
	Language         *Language
	Source           string
	Tokens, Comments Tokens
	Statements       []*Statement // those at the top level. Every token is in one
	Functions        []Function   // nested ones too, in order
}

// Statement is a simple statement, or a head such as "if (x)" or "def f()" with its body. Its numbers are indexes of tokens.
type Statement struct {
	First   int
	HeadEnd int // the head stops before the semicolon, or the brace or colon that opens the body. It may be empty
	End     int // one past the body, with its closing brace, or past the semicolon
	Body    []*Statement
	HasBody bool // if only an empty one
	// Continues says that the language takes it for a part of the statement before it:
	// an else, a catch, the while of a do, or the rest of a call after the body of a lambda.
	Continues bool
	Parent    *Statement // nil at the top level
	Function  *Function  // the first that its head defines, or nil
	Class     string     // the class, struct, interface or the like that its head defines
}

// Parse finds statements by brackets, semicolons, line ends and indentation alone, so the source need not compile.
func (l *Language) Parse(src string) *Tree {
	t := &Tree{Language: l, Source: src}
	t.Tokens, t.Comments = l.Tokenize(src)
	p := parser{Grammar: &l.Grammar, Tree: t}
	if l.Indented {
		t.Statements = p.indented(nil, -1)
	} else {
		t.Statements = p.block(nil)
	}
	t.findDefinitions()
	return t
}

// Head returns the tokens of a statement's head.
func (t *Tree) Head(s *Statement) Tokens { return t.Tokens[s.First:s.HeadEnd] }

// At returns the innermost statement that holds the token at i, or nil for an index out of range.
func (t *Tree) At(i int) (s *Statement) {
	for list := t.Statements; ; list = s.Body {
		n := sort.Search(len(list), func(n int) bool { return list[n].End > i })
		if n == len(list) || list[n].First > i {
			return s
		}
		s = list[n]
	}
}

// Before returns what precedes the token at i in its statement, such as modifiers, up to LongestHeader tokens.
func (t *Tree) Before(i int) Tokens { return t.Tokens[max(t.At(i).First, i-LongestHeader):i] }

// Classes returns the classes around a statement, from the outermost. It fails if any other block is around it.
func (s *Statement) Classes() (names []string, ok bool) {
	for s = s.Parent; s != nil; s = s.Parent {
		if s.Class == "" {
			return nil, false
		}
		names = append(names, s.Class)
	}
	slices.Reverse(names)
	return names, true
}

// All gives every statement in order, each before its body.
func (t *Tree) All() iter.Seq[*Statement] {
	return func(yield func(*Statement) bool) { walk(t.Statements, yield) }
}

func walk(list []*Statement, yield func(*Statement) bool) bool {
	for _, s := range list {
		if !yield(s) || !walk(s.Body, yield) {
			return false
		}
	}
	return true
}

// Whole gives each statement of a list that does not continue another, with the End of the last one that continues it.
func Whole(list []*Statement) iter.Seq2[*Statement, int] {
	return func(yield func(*Statement, int) bool) {
		for n := 0; n < len(list); n++ {
			s := list[n]
			for n+1 < len(list) && list[n+1].Continues {
				n++
			}
			if !yield(s, list[n].End) {
				return
			}
		}
	}
}
