package rules

import (
	"slices"
	"strings"

	"grader/internal/lang/syntax"
)

// meaning says whether tokens that look like a forbidden entry are that thing.
type meaning int

const (
	forbidden meaning = iota
	uncertain
	harmless
)

// binding is a variable of a function, or with none of the top level.
type binding struct {
	in   *function
	name string
}

// field marks the name of a binding that is set as x.name.
const field = "."

// findVariables notes the names that a file gives to its own variables and parameters.
func (s *source) findVariables(f *file) {
	ts := f.Tokens
	for i, t := range ts {
		switch {
		case t.Kind != syntax.Word || s.Keywords()[t.Text] || f.home[i] != nil && f.home[i].At == i:
		case ts.Get(i-1).Is(".", "->", "::"):
			if ts.Are(i+1, "=") {
				s.variables[binding{name: field + t.Text}] = true
			}
		case s.binds(f, i):
			s.variables[binding{f.home[i], t.Text}] = true
			if f.home[i] == nil && !s.Script { // it may be in a class or a struct
				s.variables[binding{name: field + t.Text}] = true
			}
		}
	}
}

func (s *source) binds(f *file, i int) bool {
	ts, fn := f.Tokens, f.home[i]
	before, after := ts.Get(i-1), ts.Get(i+1)
	if s.TypesFirst {
		isType := before.Kind == syntax.Word && !before.Is("import", "namespace", "new", "return", "throws", "struct", "using", "extends")
		isDeclared := (isType || before.Is("*", "]", ">")) && after.Is(";", "[", ",", ")", ":")
		return after.Is("=") || isDeclared || before.Is(",") && after.Is(";")
	}
	if fn != nil && fn.Params >= 0 && i > fn.Params && i < ts[fn.Params].Close {
		return before.Is("(", ",", "*", "mut") && ts[i].Depth == ts[fn.Params].Depth+1
	}
	last := i // of a list of names
	for last < i+20 && ts.Are(last+1, ",") && ts.Get(last+2).Kind == syntax.Word {
		last += 2
	}
	isArgument := s.KeywordArguments && ts[i].Depth > 0
	isType := before.Is(":") && !ts[i].First
	isSet := ts.Are(last+1, "=") && !isArgument && !isType || ts.Are(last+1, ":", "=")
	isAnnotated := s.Indented && ts[i].First && after.Is(":") && !isArgument
	isLoopVariable := before.Is(",") && ts.Are(i-3, "for")
	return isSet || isAnnotated || isLoopVariable || before.Is("for", "let", "var", "const", "mut", "lambda")
}

// isLocal reports whether a name is a variable of a function or of one around it, or with nil of the top level.
func (s *source) isLocal(fn *function, name string) bool {
	return s.variables[binding{fn, name}] || fn != nil && fn.parent != nil && s.isLocal(fn.parent, name)
}

// meaningOf tells the forbidden thing from something of the student's that has the same name or sign.
// The entry is want, and matches at i of ts, which are the tokens of f or lie within the one at at.
func (s *source) meaningOf(want syntax.Tokens, f *file, at int, ts syntax.Tokens, i int) meaning {
	if !slices.ContainsFunc(want, func(t syntax.Token) bool { return t.Kind != syntax.Mark }) {
		return operatorMeaning(s.Keywords(), ts, i, len(want))
	}
	if want.Are(0, ".") {
		want, i = want[1:], i+1
	}
	isName := want[0].Kind == syntax.Word && (len(want) == 1 || len(want) == 2 && want.Are(1, "("))
	if !isName || s.Keywords()[want[0].Text] {
		return forbidden
	}
	fn, name := f.home[at], want[0].Text
	isCall, isMember := ts.Get(i+1).Is("(", "!"), ts.Get(i-1).Is(".", "->", "::")
	switch {
	case fn != nil && fn.At == at && (!fn.macro || ts.Are(i-1, "define")):
		return harmless
	case fn != nil && fn.macro && fn.Name == name:
		return forbidden
	case !isCall && ts.Are(i+1, "="):
		return harmless
	case !isCall && isMember && s.variables[binding{name: field + name}]:
		return harmless
	case !isCall && !isMember && (s.isLocal(fn, name) || s.isLocal(nil, name)):
		return harmless
	case s.byName[name] == nil:
		return forbidden
	case fn == nil && s.Prototypes && !isMember && ts.Get(i-1).Kind == syntax.Word: // its prototype
		return harmless
	case fn == nil:
		fn = &function{file: f}
	}
	own := s.resolve(fn, ts, i)
	switch {
	case len(own) == 0:
		return forbidden
	case own[0].to.macro: // it may be undefined again
		return uncertain
	case !isMember || own[0].sure:
		return harmless
	}
	return uncertain
}

// longOperators are those that the lexer gives as several marks.
var longOperators = []string{"++", "--", "**", "//", "<<", ">>", "&&", "||", "<=", ">=", "!=", ":="}

// operatorMeaning is meaningOf for n marks. + is in +=, and is not in ++.
func operatorMeaning(keywords map[string]bool, ts syntax.Tokens, i, n int) meaning {
	joins := func(left int) bool {
		a, b := ts.Get(left), ts.Get(left+1)
		return a.Offset+len(a.Text) == b.Offset && slices.Contains(longOperators, a.Text+b.Text)
	}
	before := ts.Get(i - 1)
	isShiftAssigned := n == 2 && ts.Are(i+n, "=")
	isPartOfLonger := joins(i-1) || joins(i+n-1) && !isShiftAssigned
	if isPartOfLonger || ts.Are(0, "#", "include") || before.Is(".", "import") {
		return harmless
	}
	// These also make a pointer, a reference or a negative number, which may or may not be what is forbidden.
	afterOperand := before.Kind != syntax.Mark && !keywords[before.Text] || before.Is(")", "]")
	if n == 1 && strings.Contains("*&-", ts[i].Text) && !afterOperand {
		return uncertain
	}
	return forbidden
}
