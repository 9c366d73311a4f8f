package advice

import (
	"grader/internal/lang/syntax"
)

// mistakes finds those in the source, most of them borne out by the failures.
func (s *Study) mistakes() []Advice {
	if s.Language.Mistakes == nil {
		return ConstantTest(s)
	}
	return s.apply(s.Language.Mistakes...)
}

// Warnings picks from a compiler's log those that bear on what the program does.
func (c Code) Warnings(log string) []Advice {
	if c.Language.Warnings == nil {
		return nil
	}
	return c.Language.Warnings(c, Bounded(log))
}

// ConstantTest finds an "or" that makes a test always true.
func ConstantTest(s *Study) []Advice { return append(s.alwaysTrue(), s.bareAlternative()...) }

// afterOr returns the index that follows the language's "or" at an index, or 0.
func (s Cursor) afterOr(i int) int {
	switch {
	case s.Tokens.Are(i, "or"):
		return i + 1
	case s.Tokens.Are(i, "|", "|"):
		return i + 2
	}
	return 0
}

func isConstant(t syntax.Token) bool {
	return t.Kind == syntax.Literal || t.Kind == syntax.Number || t.Is("EOF")
}

// endsTest reports whether nothing that binds more tightly than "or" stands at an index.
func (s Cursor) endsTest(i int) bool {
	return s.Tokens.Get(i).Is(")", ":", ";", "{") || s.afterOr(i) > 0
}

// alwaysTrue finds x != 1 || x != 2.
func (s *Study) alwaysTrue() []Advice {
	for _, at := range s.FindReached(func(at Cursor) bool {
		return at.Token().Kind == syntax.Word && at.Tokens.Are(at.Index+1, "!", "=") && isConstant(at.Near(3))
	}) {
		name, next := at.Token().Text, at.afterOr(at.Index+4)
		other := at.Tokens.Get(next + 3)
		standsAlone := at.Near(-1).Is("(", "|", "or", "if", "elif", "while") && at.endsTest(next+4)
		testsAnother := at.Tokens.Are(next, name, "!", "=") && isConstant(other) && other.Text != at.Near(3).Text
		if next > 0 && standsAlone && testsAnother {
			return at.Place().Say("constant-test",
				"%s always differs from one of %s and %s, so this test is always true. It needs \"and\" in place of \"or\"",
				name, at.Near(3).Text, other.Text)
		}
	}
	return nil
}

// bareAlternative finds x == 1 || 2.
func (s *Study) bareAlternative() []Advice {
	for _, at := range s.FindReached(func(at Cursor) bool { return at.Token().Is("==") && isConstant(at.Near(1)) }) {
		if next := at.afterOr(at.Index + 2); next > 0 && isConstant(at.Tokens.Get(next)) && at.endsTest(next+1) {
			return at.Place().Say("constant-test",
				"%s stands alone in this test, and is not compared with anything. Write the whole comparison on each side of the \"or\"",
				at.Tokens[next].Text)
		}
	}
	return nil
}
