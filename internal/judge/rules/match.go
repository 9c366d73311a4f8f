package rules

import (
	"grader/internal/lang/syntax"
)

// tokensOf reads an entry that is a run of tokens.
func (s *source) tokensOf(entry string) syntax.Tokens {
	want, _ := s.Tokenize(entry)
	if want.Get(0).Kind == syntax.Directive {
		return s.CodeWithin(syntax.Token{}, want[0])
	}
	return want
}

// matcher returns the test of whether an entry starts at a token.
func (s *source) matcher(entry string) func(ts syntax.Tokens, i int) bool {
	if entry == Loop {
		return s.isLoop
	}
	want := s.tokensOf(entry)
	isImport := len(want) > 1 && want.Are(0, "import") && s.NamesModule != nil
	return func(ts syntax.Tokens, i int) bool {
		return len(want) > 0 && startsWith(ts, i, want) || isImport && s.imports(ts, i, want[1:])
	}
}

func startsWith(ts syntax.Tokens, i int, want syntax.Tokens) bool {
	for n, w := range want {
		t := ts.Get(i + n)
		sameString := t.Kind == syntax.Literal && w.Kind == syntax.Literal && t.Unquoted() == w.Unquoted()
		arrowForDot := n == 0 && len(want) > 1 && w.Text == "." && t.Text == "->"
		if t.Text != w.Text && !sameString && !arrowForDot {
			return false
		}
	}
	return true
}

// imports knows a language's other ways to import a module.
func (s *source) imports(ts syntax.Tokens, i int, module syntax.Tokens) bool {
	if ts[i].Kind != syntax.Literal {
		return startsWith(ts, i, module) && s.NamesModule(ts, i)
	}
	name := ""
	for _, part := range module {
		name += part.Unquoted()
	}
	return (ts[i].Unquoted() == name || ts[i].Unquoted() == "node:"+name) && s.NamesModule(ts, i)
}

func (s *source) isLoop(ts syntax.Tokens, i int) bool {
	switch t := ts[i]; {
	case !s.Keywords()[t.Text], ts.Are(i-1, "."), ts.Are(i+1, ":"):
		return false
	case t.Text == "goto": // backwards
		for j := i - 1; j >= max(0, i-10*longestList) && ts[j].Depth > 0; j-- {
			if ts.Are(j, ts.Get(i+1).Text, ":") {
				return true
			}
		}
		return false
	case s.ForInTypes && t.Text == "for":
		return ts.Get(i-1).Is(";", "{", "}", ":", "=>", "=", "(", "|", "]") && !ts.Are(i+1, "<")
	case t.Text == "while":
		return !ts.Are(i-1, "}", "while", "(", "0", ")")
	default:
		return t.Is("for", "loop")
	}
}
