package python

import (
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/explain/advice"
	"grader/internal/lang/syntax"
)

// linesUnder returns the statements that start a line directly under another, but for a docstring. An else is one of its own.
func linesUnder(ts syntax.Tokens, s *syntax.Statement) []*syntax.Statement {
	return slices.DeleteFunc(slices.Clone(s.Body), func(s *syntax.Statement) bool {
		return !ts[s.First].First || ts[s.First].Kind == syntax.Literal
	})
}

// alwaysReturns finds the line of a return that a block cannot get past: one of its own, or the last of an if and else that all have one.
func alwaysReturns(ts syntax.Tokens, s *syntax.Statement, depth int) (line int, found bool) {
	every := false
	for _, inner := range linesUnder(ts, s) {
		t := ts[inner.First]
		if t.Is("return") {
			return t.Line, true
		}
		if !t.Is("if", "elif", "else") || depth == 0 {
			every = false
			continue
		}
		line, returns := alwaysReturns(ts, inner, depth-1)
		if every = returns && (every || t.Is("if")); every && t.Is("else") {
			return line, true
		}
	}
	return 0, false
}

func returnsInFirstRound(s *advice.Study) []advice.Advice {
	for _, at := range s.FindReached(func(at advice.Cursor) bool { return at.Token().Is("for", "while") && !at.Near(1).Is("True", "1") }) {
		loop, isLoop := at.Loop()
		if !isLoop || loop.Contents().Has("continue", "break") {
			continue
		}
		if line, always := alwaysReturns(at.Tokens, at.Statement(), 4); always {
			return at.OnLine(line).Say("early-return",
				"with this return, every path through the loop at line %d returns, so the loop never has a second round. "+
					"Should it come after the loop?", at.Token().Line)
		}
	}
	return nil
}

// otherEmpty finds a test for one kind of empty sequence, where the call that fails has the other.
func otherEmpty(s *advice.Study) []advice.Advice {
	testsFor := func(empty string) []advice.Cursor {
		return s.FindReached(func(at advice.Cursor) bool {
			return at.Token().Is("==") && at.Tokens.Are(at.Index+1, empty[:1], empty[1:])
		})
	}
	f, found := definitionOf(s.Code, s.Function())
	for _, pair := range [][2]string{{"()", "[]"}, {"[]", "()"}} {
		given := func(empty string) func(*advice.Case) bool {
			return func(c *advice.Case) bool { return text.ContainsAny(c.Input, "("+empty, " "+empty, ","+empty) }
		}
		tests, some := testsFor(pair[0]), advice.Where(s.Failed, given(pair[1]))
		testsOneKind := len(tests) == 1 && len(testsFor(pair[1])) == 0
		if !found || !testsOneKind || len(some) == 0 || len(advice.Where(s.Passed, given(pair[0]))) == 0 {
			continue
		}
		if name := tests[0].Near(-1); name.Kind == syntax.Word && f.Arguments().Has(name.Text) &&
			!advice.Assigns(f.Contents(), name.Text) {
			return tests[0].Place().Say("empty-input",
				"%s == %s is false for the %s %s, as a list never equals a tuple. len(%[1]s) == 0 holds for both",
				name.Text, pair[0], pair[1], s.Among(some))
		}
	}
	return nil
}

// definitionOf is the one function with a name, unless a decorator may change what it does.
func definitionOf(c advice.Code, name string) (advice.Block, bool) {
	found := c.Find(func(at advice.Cursor) bool { return at.Near(-1).Is("def") && at.Calls(name) })
	if len(found) != 1 || found[0].Line(found[0].Near(-2).Line).Get(0).Is("@") {
		return advice.Block{}, false
	}
	return advice.Block{Cursor: found[0], End: found[0].Statement().End}, true
}

// returnsNone names the cause of a missing result, where the source alone shows it.
func returnsNone(s *advice.Study) []advice.Advice {
	f, found := definitionOf(s.Code, s.Function())
	some := advice.Where(s.Wrong, func(c *advice.Case) bool { return c.Got == advice.Nothing })
	if !found || len(some) == 0 {
		return nil
	}
	body, name := f.Contents(), s.Function()
	if !body.Has("return") {
		if body.Has("print") {
			return f.Place().Say("missing-return",
				"%s has no return statement, so it gives None. Printing a value does not return it", name)
		}
		return f.Place().Say("missing-return", "%s has no return statement, so it gives None", name)
	}
	for i, t := range body {
		if !t.Is("return", "=") || t.Depth > 0 {
			continue
		}
		if body.Get(i+2).Is(".") && body.Get(i+3).Is("sort", "reverse", "append", "extend", "remove", "insert") {
			return f.OnLine(t.Line).Say("missing-return", "%s changes the list in place and gives None, so its result is not the list",
				body[i+3].Text)
		}
		if body.Are(i, "return", "print", "(") {
			return f.OnLine(t.Line).Say("missing-return", "print shows a value and gives None. Return the value itself")
		}
	}
	return nil
}

// fallsOff is what can be said of a missing result with no further run.
func fallsOff(s *advice.Study) []advice.Advice {
	f, found := definitionOf(s.Code, s.Function())
	some := advice.Where(s.Wrong, func(c *advice.Case) bool { return c.Got == advice.Nothing })
	if !found || 2*len(some) <= len(s.Failed) || f.Contents().Has("None") {
		return nil
	}
	var last syntax.Token
	for _, statement := range linesUnder(f.Tokens, f.Statement()) {
		last = f.Tokens[statement.First]
	}
	if last.Is("return") {
		return nil
	} else if !last.Is("for", "while") {
		return f.Place().Say("missing-return", "the result is None %s: on some path %s ends with no return", s.Among(some), s.Function())
	}
	return f.OnLine(last.Line).Say("missing-return",
		"the result is None %s: when this loop ends without reaching a return, no other follows it", s.Among(some))
}

func unusedParameter(s *advice.Study) []advice.Advice {
	f, found := definitionOf(s.Code, s.Function())
	if !found || len(s.Wrong) == 0 {
		return nil
	}
	end := min(f.Near(1).Close, f.End)
	for i := f.Index + 2; i < end; i++ {
		t := f.Tokens[i]
		used := func(u syntax.Token) bool {
			return u.Text == t.Text || u.Kind == syntax.Literal && strings.Contains(u.Text, "{"+t.Text)
		}
		isParameter := t.Kind == syntax.Word && t.Depth == 1 && f.Tokens[i-1].Is("(", ",")
		if isParameter && !t.Is("self") && !slices.ContainsFunc(f.Tokens[end:f.End], used) {
			return f.Place().Say("unused-input", "%s never uses its parameter %s, so its result cannot depend on it", s.Function(), t.Text)
		}
	}
	return nil
}
