package rules

import (
	"slices"
	"strings"

	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// file is one of the student's.
type file struct {
	path   string
	tokens syntax.Tokens
	inner  map[int]syntax.Tokens // the code within a token: a directive's, or what a string interpolates
	home   []*function           // of each token: the innermost function around it, or nil

	statements []*statement // of a script
}

type function struct {
	syntax.Function
	file   *file
	parent *function
	macro  bool
	calls  []call
}

// source is a submission in one language.
type source struct {
	*syntax.Language
	files     []*file
	functions []*function
	byName    map[string][]*function
	variables map[binding]bool
	derived   map[string]bool // see findDerived
}

func read(l *syntax.Language, files []submission.File) *source {
	s := &source{Language: l, byName: map[string][]*function{}, variables: map[binding]bool{}, derived: map[string]bool{}}
	for _, given := range files {
		f, code := &file{path: given.Path, inner: map[int]syntax.Tokens{}}, string(given.Data)
		f.tokens, _ = l.Tokenize(code)
		f.home, s.files = make([]*function, len(f.tokens)), append(s.files, f)
		for _, defined := range l.Functions(code, f.tokens) {
			s.add(&function{Function: defined, file: f})
		}
		for i, t := range f.tokens {
			if inner := codeWithin(l, f.tokens.Get(i-1), t); len(inner) > 0 {
				f.inner[i] = inner
				if inner.Are(0, "#", "define") && len(inner) > 2 {
					s.add(&function{Function: syntax.Function{Name: inner[2].Text, At: i, Last: i, Params: -1}, file: f, macro: true})
				}
			}
		}
		s.findVariables(f)
		s.findDerived(f.tokens)
		if s.isScript() {
			s.findStatements(f, code)
		}
	}
	for _, fn := range s.functions {
		s.findCalls(fn)
	}
	return s
}

func (s *source) add(fn *function) {
	fn.parent = fn.file.home[fn.At]
	for i := fn.At; i <= fn.Last; i++ {
		fn.file.home[i] = fn
	}
	s.functions, s.byName[fn.Name] = append(s.functions, fn), append(s.byName[fn.Name], fn)
}

// visit calls do with the token at i, or with each of those within it.
func (f *file) visit(i int, do func(ts syntax.Tokens, i int)) {
	if f.tokens[i].Kind != syntax.Directive {
		do(f.tokens, i)
	}
	for j := range f.inner[i] {
		do(f.inner[i], j)
	}
}

// codeWithin returns the tokens of a directive, or of the expressions in an f-string or a template.
func codeWithin(l *syntax.Language, before, t syntax.Token) syntax.Tokens {
	var code string
	switch {
	case t.Kind == syntax.Directive:
		code = " " + t.Text[1:]
	case t.Kind != syntax.Literal:
		return nil
	case l.ID == "javascript" && t.Text[0] == '`':
		code = interpolated(t.Text, "${")
	case l.ID == "python" && before.Offset+len(before.Text) == t.Offset && slices.Contains([]string{"f", "fr", "rf"}, strings.ToLower(before.Text)):
		code = interpolated(strings.ReplaceAll(t.Text, "{{", "  "), "{")
	default:
		return nil
	}
	// A token in front keeps a directive from being one again, and holds the place of its #.
	ts, _ := l.Tokenize(";" + code)
	for i := range ts {
		ts[i].Line += t.Line - 1
	}
	if t.Kind == syntax.Directive {
		ts[0].Text = "#"
	}
	return ts
}

// interpolated keeps the line ends of a string, and what stands between its opening marks and their braces.
func interpolated(literal, opening string) string {
	var code []byte
	depth := 0
	for i := range len(literal) {
		c := literal[i]
		if c == '{' && (depth > 0 || strings.HasSuffix(literal[:i+1], opening)) {
			depth++
		}
		if depth > 0 || c == '\n' {
			code = append(code, c)
		}
		if c == '}' && depth > 0 {
			depth--
		}
	}
	return string(code)
}
