package advice

import (
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/lang/syntax"
)

// statements are those that stand directly in a Python block. An else is one of its own.
func (b block) statements() (found []block) {
	for i := b.i + 1; i < b.end; i++ {
		if t := b.tokens[i]; t.First && t.Depth == 0 && !t.Is(")", "]", "}") {
			next := spot{b.source, i}.indented()
			if i = next.end - 1; t.Kind != syntax.Literal {
				found = append(found, next)
			}
		}
	}
	return found
}

// alwaysReturns finds the return that a block cannot get past: one of its own, or the last of an if and else that all have one.
func (b block) alwaysReturns(depth int) (spot, bool) {
	every := false
	for _, inner := range b.statements() {
		t := inner.token()
		if t.Is("return") {
			return inner.spot, true
		}
		if !t.Is("if", "elif", "else") || depth == 0 {
			every = false
			continue
		}
		at, returns := inner.alwaysReturns(depth - 1)
		if every = returns && (every || t.Is("if")); every && t.Is("else") {
			return at, true
		}
	}
	return spot{}, false
}

func (s *study) returnsInFirstRound() []Advice {
	for _, at := range s.suspects(func(at spot) bool { return at.token().Is("for", "while") && !at.near(1).Is("True", "1") }) {
		loop, isLoop := s.loop(at)
		if !isLoop || holds(loop.all(), "continue", "break") {
			continue
		}
		if exit, always := loop.alwaysReturns(4); always {
			return exit.place().say("early-return", "with this return, every path through the loop at line %d returns, so the loop never has a second round. "+
				"Should it come after the loop?", at.token().Line)
		}
	}
	return nil
}

// changesWhatItWalks finds a loop that takes elements out of its own list, and goes on.
func (s *study) changesWhatItWalks() []Advice {
	for _, at := range s.suspects(func(at spot) bool { return at.token().Is("for") && at.near(2).Is("in") && at.near(4).Is(":") }) {
		loop, isLoop := s.loop(at)
		if !isLoop || len(s.failed) == 0 {
			continue
		}
		list, body := at.near(3).Text, loop.all()
		for i, t := range body {
			removes := body.Are(i, list, ".", "remove") || body.Are(i, list, ".", "pop") || body.Are(i, "del", list, "[")
			if body.Are(i, list, "=") {
				break
			}
			if removes && !body.Get(i-1).Is(".") && !holds(body[i:], "break", "return") {
				return place{at.path, t.Line}.say("changed-in-loop", "this removes from %s while the loop at line %d goes through it, so the loop skips elements. "+
					"Loop over a copy, or build a new list", list, at.token().Line)
			}
		}
	}
	return nil
}

// lostResult finds a statement that only computes a value.
func (s *study) lostResult() []Advice {
	for _, at := range s.suspects(func(at spot) bool { return at.token().First && at.token().Depth == 0 && at.token().Kind == syntax.Word }) {
		endsAt := func(last int) bool { return last+1 >= len(at.tokens) || at.tokens[last+1].First }
		name, method := at.token().Text, at.near(2)
		switch {
		case syntax.ByID("python").Keywords()[name]:
		case at.near(1).Is("=="):
			return at.place().say("no-effect", "%s compares, and changes nothing. To assign, write =", s.statement(at.place()))
		case at.calls("sorted", "reversed") && endsAt(at.near(1).Close):
			return at.place().say("no-effect", "%s makes a new sequence, and this line throws it away. Assign it to a variable", name)
		case !at.near(1).Is("."):
		case method.Is("sort", "reverse", "pop", "clear") && endsAt(at.i+2):
			return at.place().say("no-effect", "%s.%s is not called without brackets: write %[1]s.%[2]s()", name, method.Text)
		case method.Is("upper", "lower", "strip", "rstrip", "split") && at.near(3).Is("(") && endsAt(at.near(3).Close):
			return at.place().say("no-effect", "%s gives a new value and leaves %s as it is, and this line throws that value away", method.Text, name)
		}
	}
	return nil
}

// otherEmpty finds a test for one kind of empty sequence, where the call that fails has the other.
func (s *study) otherEmpty() []Advice {
	testsFor := func(empty string) []spot {
		return s.suspects(func(at spot) bool { return at.token().Is("==") && at.tokens.Are(at.i+1, empty[:1], empty[1:]) })
	}
	f, found := s.defined(s.function())
	for _, pair := range [][2]string{{"()", "[]"}, {"[]", "()"}} {
		given := func(empty string) func(*Case) bool {
			return func(c *Case) bool { return text.ContainsAny(c.Input, "("+empty, " "+empty, ","+empty) }
		}
		tests, some := testsFor(pair[0]), where(s.failed, given(pair[1]))
		if !found || len(tests) != 1 || len(testsFor(pair[1])) > 0 || len(some) == 0 || len(where(s.passed, given(pair[0]))) == 0 {
			continue
		}
		if name := tests[0].near(-1); name.Kind == syntax.Word && holds(f.arguments(), name.Text) && !assigns(f.all(), name.Text) {
			return tests[0].place().say("empty-input", "%s == %s is false for the %s %s, as a list never equals a tuple. len(%[1]s) == 0 holds for both",
				name.Text, pair[0], pair[1], s.among(some))
		}
	}
	return nil
}

// defined is the one Python function with a name, unless a decorator may change what it does.
func (c code) defined(name string) (block, bool) {
	found := c.find(func(at spot) bool { return at.token().Is("def") && at.near(1).Is(name) && at.near(2).Is("(") })
	if len(found) != 1 || found[0].line(found[0].near(-1).Line).Get(0).Is("@") {
		return block{}, false
	}
	return block{spot{found[0].source, found[0].i + 1}, found[0].indented().end}, true
}

// returnsNone names the cause of a missing result, where the source alone shows it.
func (s *study) returnsNone() []Advice {
	f, found := s.defined(s.function())
	some := where(s.wrong, func(c *Case) bool { return c.Got == Nothing })
	if !found || len(some) == 0 {
		return nil
	}
	body, name := f.all(), s.function()
	if !holds(body, "return") {
		if holds(body, "print") {
			return f.place().say("missing-return", "%s has no return statement, so it gives None. Printing a value does not return it", name)
		}
		return f.place().say("missing-return", "%s has no return statement, so it gives None", name)
	}
	for i, t := range body {
		if !t.Is("return", "=") || t.Depth > 0 {
			continue
		}
		if body.Get(i+2).Is(".") && body.Get(i+3).Is("sort", "reverse", "append", "extend", "remove", "insert") {
			return place{f.path, t.Line}.say("missing-return", "%s changes the list in place and gives None, so its result is not the list", body[i+3].Text)
		}
		if body.Are(i, "return", "print", "(") {
			return place{f.path, t.Line}.say("missing-return", "print shows a value and gives None. Return the value itself")
		}
	}
	return nil
}

// fallsOff is what can be said of a missing result with no further run.
func (s *study) fallsOff() []Advice {
	f, found := s.defined(s.function())
	some := where(s.wrong, func(c *Case) bool { return c.Got == Nothing })
	if !found || len(some) == 0 || holds(f.all(), "None") {
		return nil
	}
	all := f.statements()
	if len(all) == 0 || !all[len(all)-1].token().Is("for", "while") {
		return nil
	}
	return all[len(all)-1].place().say("missing-return", "the result is None %s: when this loop ends without reaching a return, no other follows it", s.among(some))
}

func (s *study) unusedParameter() []Advice {
	f, found := s.defined(s.function())
	if !found || len(s.wrong) == 0 {
		return nil
	}
	end := min(f.near(1).Close, f.end)
	for i := f.i + 2; i < end; i++ {
		t := f.tokens[i]
		used := func(u syntax.Token) bool {
			return u.Text == t.Text || u.Kind == syntax.Literal && strings.Contains(u.Text, "{"+t.Text)
		}
		if t.Kind == syntax.Word && t.Depth == 1 && f.tokens[i-1].Is("(", ",") && !t.Is("self") && !slices.ContainsFunc(f.tokens[end:f.end], used) {
			return f.place().say("unused-input", "%s never uses its parameter %s, so its result cannot depend on it", s.function(), t.Text)
		}
	}
	return nil
}
