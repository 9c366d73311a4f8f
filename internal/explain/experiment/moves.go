package experiment

import (
	"slices"

	"grader/internal/lang/syntax"
)

// remove takes out a simple statement, or the else before a condition.
func (e *editor) remove(s *syntax.Statement) {
	ts := e.Tokens
	v, known := e.variableAt(s.First)
	givesValue := known && v.unset && ts.Are(s.First+1, "=")
	switch {
	case ts.Are(s.First, "else", "if"):
		e.replace(usual, span{s.First, s.First + 1}, "")
	case ts.Are(s.First, "elif"):
		e.replace(usual, span{s.First, s.First + 1}, "if")
	case s.HasBody || s.Continues || s.HeadEnd == s.First || ts[s.First].Kind == syntax.Literal:
	case e.Language.Script:
		e.replace(rare, span{s.First, s.HeadEnd}, "pass")
	case !e.declares(s) && !givesValue && !ts[s.First].Is("return", "throw"):
		e.replace(rare, span{s.First, s.End}, ";")
	}
}

// move shifts the end of a statement's body by one statement, either way. Following are the rest of its block.
func (e *editor) move(s *syntax.Statement, following []*syntax.Statement) {
	ts := e.Tokens
	if !ts[s.First].Is("for", "while", "if", "elif", "else") || s.Continues && ts[s.First].Is("while") {
		return
	}
	if len(s.Body) > 1 {
		e.moveOut(s)
	}
	if len(following) == 0 {
		return
	}
	next := following[0]
	isOpenChain := ts[s.First].Is("if", "elif") || ts.Are(s.First, "else", "if")
	if isOpenChain && e.Language.Script && ts[next.First].Is("if") {
		e.replace(usual, span{next.First, next.First + 1}, "elif")
	} else if isOpenChain && !e.Language.Script && !e.declares(next) && !ts[next.First].Is("return", "throw") {
		e.add(usual, next.First, syntax.Before(ts[next.First], "else "))
	}
	switch {
	case !s.HasBody && ts.Are(s.HeadEnd, ";"):
		e.replace(likely, span{s.HeadEnd, s.End}, "")
	case next.HasBody || len(s.Body) == 0:
	case e.Language.Script:
		e.indent(next, s.Body[0])
	case e.declares(next) || ts[next.First].Is("return", "throw", "break") || ts[s.First:s.End].Has("return", "break", "continue"):
	case ts.Are(s.End-1, "}"):
		e.add(rare, next.First, syntax.Replace(ts[s.End-1], ts[next.End-1], e.text(span{next.First, next.End})+" }"))
	default:
		e.add(usual, next.First, syntax.After(ts[s.HeadEnd-1], " {"), syntax.After(ts[next.End-1], " }"))
	}
}

// moveOut makes the last statement of a body follow it.
func (e *editor) moveOut(s *syntax.Statement) {
	ts, last := e.Tokens, s.Body[len(s.Body)-1]
	usesInner := slices.ContainsFunc(e.variables, func(v variable) bool {
		return v.scope.from > s.First && v.scope.holds(last.First) && ts[last.First:last.End].Has(v.name)
	})
	switch {
	case ts[last.First:last.End].Has("break", "continue"):
	case e.Language.Script:
		if becomesLoopsElse := ts[last.First].Is("else") && ts[s.First].Is("for", "while"); !last.Continues || becomesLoopsElse {
			e.indent(last, s)
		}
	case !last.Continues && !usesInner && !ts[last.First].Is("return", "throw"):
		e.replace(rare, span{last.First, s.End}, "} "+e.text(span{last.First, last.End}))
	}
}

// indent gives a statement of a script the indentation of another.
func (e *editor) indent(s, like *syntax.Statement) {
	first, model := e.Tokens[s.First], e.Tokens[like.First]
	if !first.First || !model.First {
		return
	}
	var changes []syntax.Edit
	for _, t := range e.Tokens[s.First:s.End] {
		if start := t.Offset - len(margin(e.Tree, t)); t.First && t.Depth == 0 {
			end := min(start+len(margin(e.Tree, first)), t.Offset)
			changes = append(changes, syntax.Edit{Start: start, End: end, With: margin(e.Tree, model)})
		}
	}
	if first.Is("else") && len(s.Body) > 0 { // a line with only that word tells a student nothing
		s = s.Body[0]
	}
	e.add(usual, s.First, changes...)
}
