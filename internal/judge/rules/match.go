package rules

import (
	"grader/internal/lang/syntax"
)

// tokensOf reads an entry that is a run of tokens.
func (s *source) tokensOf(entry string) syntax.Tokens {
	want, _ := s.Tokenize(entry)
	if want.Get(0).Kind == syntax.Directive {
		return codeWithin(s.Language, syntax.Token{}, want[0])
	}
	return want
}

// matcher returns the test of whether an entry starts at a token.
func (s *source) matcher(entry string) func(ts syntax.Tokens, i int) bool {
	if entry == Loop {
		return s.isLoop
	}
	want := s.tokensOf(entry)
	return func(ts syntax.Tokens, i int) bool {
		return len(want) > 0 && startsWith(ts, i, want) || len(want) > 1 && want.Are(0, "import") && s.imports(ts, i, want[1:])
	}
}

func startsWith(ts syntax.Tokens, i int, want syntax.Tokens) bool {
	for n, w := range want {
		t := ts.Get(i + n)
		sameString := t.Kind == syntax.Literal && w.Kind == syntax.Literal && t.Unquoted() == w.Unquoted()
		if t.Text != w.Text && !sameString && (n > 0 || len(want) == 1 || w.Text != "." || t.Text != "->") {
			return false
		}
	}
	return true
}

// imports knows a language's other ways to import a module.
func (s *source) imports(ts syntax.Tokens, i int, module syntax.Tokens) bool {
	t, name := ts[i], ""
	if t.Kind == syntax.Literal {
		for _, part := range module {
			name += part.Unquoted()
		}
	}
	switch s.ID {
	case "python":
		start := i
		for t.Text == "," && start > max(0, i-longestList) && !ts[start].First {
			start--
		}
		listed := t.Text == "," && ts.Are(start, "import")
		return (listed || t.Text == "from" && !ts.Are(i-1, "yield")) && startsWith(ts, i+1, module)
	case "java":
		return ts.Are(i, "import", "static") && startsWith(ts, i+2, module)
	case "javascript":
		return name != "" && (t.Unquoted() == name || t.Unquoted() == "node:"+name) && (ts.Get(i-1).Is("from", "import") || ts.Get(i-2).Is("require", "import"))
	case "go":
		if name == "" || t.Unquoted() != name {
			return false
		}
		for i > 0 && ts[i].Text != "import" && (ts[i].Kind != syntax.Mark || ts[i].Is("(", ".", ";")) && !ts[i].Is("func", "var", "const") {
			i--
		}
		return ts[i].Text == "import"
	}
	return false
}

func (s *source) isLoop(ts syntax.Tokens, i int) bool {
	switch t := ts[i]; {
	case t.Kind != syntax.Word || ts.Are(i-1, ".") || ts.Are(i+1, ":") && s.is("javascript"):
		return false
	case t.Text == "goto": // backwards
		for j := i - 1; j >= max(0, i-10*longestList) && ts[j].Depth > 0; j-- {
			if ts.Are(j, ts.Get(i+1).Text, ":") {
				return s.is("c", "cpp", "go")
			}
		}
		return false
	case s.is("rust") && t.Text == "for": // and not impl Trait for Type
		return ts.Get(i-1).Is(";", "{", "}", ":", "=>", "=", "(", "|", "]") && !ts.Are(i+1, "<")
	case t.Text == "while":
		return !s.is("go") && !ts.Are(i-1, "}", "while", "(", "0", ")")
	default:
		return t.Text == "for" || t.Text == "loop" && s.is("rust")
	}
}
