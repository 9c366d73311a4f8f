package rules

import (
	"strings"

	"grader/internal/judge/calls"
	"grader/internal/lang/syntax"
)

// mayRecurse reports whether the tested code may call itself through a value, which the calls between named functions do not show.
func (c checker) mayRecurse() bool {
	for _, f := range c.files {
		for i := range f.Tokens {
			if c.covers(c.tested, f, i) && (c.callsOwnValue(f, i) || lambdaUsesOwnVariable(f.Tokens, i)) {
				return true
			}
		}
	}
	return false
}

// hasVariable reports whether the top level sets a name, which may then hold a function.
func (s *source) hasVariable(name string) bool {
	for variable := range s.variables {
		if variable.in == nil && calls.Plain(variable.name) == calls.Plain(name) {
			return true
		}
	}
	return false
}

// isHandedItself recognises f(f, n), and not the a(a) with which a C++ constructor sets a member.
func isHandedItself(fn *function, ts syntax.Tokens, i int) bool {
	setsMember := fn != nil && fn.Name == fn.Owner && ts.Get(i-1).Is(":", ",") && ts[i].Depth == fn.file.Tokens[fn.At].Depth
	return ts[i].Kind == syntax.Word && ts.Are(i+1, "(", ts[i].Text) && ts.Get(i+3).Is(",", ")") && !setsMember
}

// callsOwnValue recognises a function that reaches itself as a value, a property or an operator of its object.
func (s *source) callsOwnValue(f *file, i int) bool {
	ts, fn := f.Tokens, f.home[i]
	switch name := ts[i].Text; {
	case ts.Are(i-1, "*", "this", ")", "("):
		return true
	case fn == nil:
		return isHandedItself(nil, ts, i)
	case fn.At == i: // any use of an operator may call its method
		return s.OperatorMethods && isSpecial(name) && !ts[i].Is("__init__", "__post_init__")
	case ts[i].Kind != syntax.Word:
		return false
	case name == fn.Name:
		isProperty := ts.Are(fn.At-1, "get") || strings.HasSuffix(ts.Get(fn.At-2).Text, "property")
		return isProperty && ts.Are(i-1, ".") || ts.Are(i+1, ".") && ts.Get(i+2).Is("call", "apply", "bind")
	default:
		return isHandedItself(fn, ts, i) || ts.Are(i+1, "(") && s.isMadeFrom(name, fn)
	}
}

// isMadeFrom reports whether the top level sets a variable on a line that hands on a function, as in fast = cache(slow).
func (s *source) isMadeFrom(variable string, fn *function) bool {
	if !s.variables[binding{name: variable}] {
		return false
	}
	ts, setLine := fn.file.Tokens, 0
	for i, t := range ts {
		if t.Text == variable && ts.Are(i+1, "=") && fn.file.home[i] == nil {
			setLine = t.Line
		} else if t.Line == setLine && t.Text == fn.Name && !ts.Are(i+1, "(") {
			return true
		}
	}
	return false
}

// lambdaUsesOwnVariable recognises fib = memoised(n => fib(n - 1)).
func lambdaUsesOwnVariable(ts syntax.Tokens, i int) bool {
	if ts[i].Kind != syntax.Word || !ts.Are(i+1, "=") {
		return false
	}
	inLambda := false
	for j := i + 2; j < min(len(ts), i+longestList) && ts[j].Depth >= ts[i].Depth; j++ {
		t := ts[j]
		startsAnew := t.First && t.Kind == syntax.Word && j > i+2
		if t.Depth == ts[i].Depth && (t.Text == ";" || startsAnew) {
			break
		}
		inLambda = inLambda || t.Is("=>", "->", "lambda", "function", "func")
		isCalled := ts.Are(j+1, "(") || ts.Are(j+1, ".") && ts.Are(j+3, "(")
		if inLambda && t.Text == ts[i].Text && isCalled {
			return true
		}
	}
	return false
}
