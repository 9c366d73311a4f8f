package experiment

import (
	"slices"

	"grader/internal/lang/syntax"
)

// span is the tokens from one index up to another.
type span struct{ from, to int }

func (s span) holds(i int) bool { return s.from <= i && i < s.to }

// variable is a name and where it can be used. In a script it has no type.
type variable struct {
	name, kind string
	scope      span
	unset      bool // it is declared without a value
}

func (v variable) isNumber() bool {
	return slices.Contains([]string{"", "int", "long", "size_t", "unsigned", "float", "double", "char"}, v.kind)
}

// variablesOf lists them in order. The statement tree is all that it has to go by, so the compiler has the last word.
func variablesOf(t *syntax.Tree) (found []variable) {
	ts, keywords := t.Tokens, t.Language.Keywords()
	for s := range t.All() {
		kind, depth := "", 0
		for i := s.First; i < s.HeadEnd; i++ {
			if ts[i].Kind != syntax.Word || keywords[ts[i].Text] || ts.Are(i+1, "(") || ts.Are(i-1, ".") {
				continue
			}
			if t.Language.Script {
				if v := (variable{name: ts[i].Text, scope: scriptScope(t, s)}); !slices.Contains(found, v) {
					found = append(found, v)
				}
				continue
			}
			if own := typeBefore(ts, i, keywords); own != "" {
				kind, depth = own, ts[i].Depth
			} else if kind == "" || !ts.Are(i-1, ",") || ts[i].Depth != depth {
				continue
			}
			v := variable{ts[i].Text, kind, span{i, len(ts)}, ts.Get(i+1).Is(",", ";") && !s.HasBody}
			if ts.Are(i+1, "[") {
				v.kind += "[]"
			}
			if ts[i].Depth > ts[s.First].Depth { // a parameter, or a loop's own
				v.scope.to = s.End
			} else if s.Parent != nil {
				v.scope.to = s.Parent.End
			}
			found = append(found, v)
		}
	}
	return found
}

func scriptScope(t *syntax.Tree, s *syntax.Statement) span {
	for ; s != nil; s = s.Parent {
		if s.Function != nil {
			return span{s.First, s.End}
		}
	}
	return span{0, len(t.Tokens)}
}

// typeBefore returns the type with which the name at i is declared, or "" where it is only used.
func typeBefore(ts syntax.Tokens, i int, keywords map[string]bool) string {
	switch before := ts.Get(i - 1); {
	case !ts.Get(i+1).Is("=", ",", ";", ")", ":", "["):
	case before.Kind == syntax.Word && !before.Is("return", "else", "do", "case", "new", "goto", "throw", "delete", "struct"):
		return before.Text
	case ts.Are(i-2, "[", "]"), before.Is("*", "&") && keywords[ts.Get(i-2).Text]:
		return ts.Get(i-3).Text + ts[i-2].Text + before.Text
	}
	return ""
}

// variableAt returns the innermost variable that the token at i names.
func (e *editor) variableAt(i int) (variable, bool) {
	for _, v := range slices.Backward(e.variables) {
		if v.name == e.Tokens.Get(i).Text && v.scope.holds(i) && !e.Tokens.Get(i-1).Is(".", "->") && !e.Tokens.Are(i+1, "(") {
			return v, true
		}
	}
	return variable{}, false
}

// isRare reports whether a variable is named only once, as a misspelt or a forgotten one is.
func (e *editor) isRare(v variable) bool {
	uses := 0
	for _, t := range e.Tokens[v.scope.from:v.scope.to] {
		if t.Text == v.name {
			uses++
		}
	}
	return uses == 1
}

// declares reports whether a statement starts with a type, so that those after it may need it.
func (e *editor) declares(s *syntax.Statement) bool {
	ts, i := e.Tokens, s.First
	if e.Language.Script || ts[i].Kind != syntax.Word || ts[i].Is("return", "throw", "delete", "else", "do", "new") {
		return false
	}
	for ts.Get(i+1).Is(".", "::") {
		i += 2
	}
	isOperator := ts.Get(i+2).Is("<", "=")
	return ts.Get(i+1).Kind == syntax.Word || ts.Get(i+1).Is("<", "*", "&") && !isOperator || ts.Are(i+1, "[", "]")
}
