package rules

import (
	"path"
	"slices"
	"unicode"

	"grader/internal/base/fspath"
	"grader/internal/lang/syntax"
)

// call is a use of one function by another. Tokens do not tell the type of x in x.size(), so some calls are
// not sure. That favours the student: such a call can meet require: [recursion], and cannot break forbid.
type call struct {
	to   *function
	line int
	sure bool
}

// mostAlike bounds the functions of one name that a call is compared with.
const mostAlike = 30

func (s *source) findCalls(fn *function) {
	if fn.parent != nil && !fn.macro {
		fn.parent.calls = append(fn.parent.calls, call{to: fn, line: fn.file.Tokens[fn.At].Line})
	}
	for at := fn.At; at <= fn.Last; at++ {
		if inner := fn.file.home[at]; inner != fn {
			at = max(at, inner.Last)
			continue
		} else if at == fn.At && !fn.macro {
			continue
		}
		fn.file.visit(at, func(ts syntax.Tokens, i int) {
			t := ts[i]
			if s.LambdasTakeThemselves && isHandedItself(fn, ts, i) {
				fn.calls = append(fn.calls, call{to: fn, line: t.Line})
			}
			if t.Kind == syntax.Word && s.callsItselfUnnamed(fn, ts, i) {
				fn.calls = append(fn.calls, call{to: fn, line: t.Line})
			}
			if t.Kind != syntax.Word || s.byName[t.Text] == nil || fn.macro && t.Text == fn.Name {
				return
			}
			if ts.Get(i-1).Is(".", "->", "::") || s.OnlyMethods || !s.hides(fn, t.Text) {
				fn.calls = append(fn.calls, s.resolve(fn, ts, i)...)
			}
		})
	}
}

// hides reports whether a function has a parameter or variable of that name, other than a lambda.
func (s *source) hides(fn *function, name string) bool {
	return s.variables[binding{fn, name}] && !slices.ContainsFunc(s.byName[name], func(to *function) bool { return to.parent == fn })
}

// callsItselfUnnamed recognises a constructor that makes another object of its class, and Python's len(x) within __len__.
func (s *source) callsItselfUnnamed(fn *function, ts syntax.Tokens, i int) bool {
	switch name := ts[i].Text; {
	case fn.Owner == "" || !ts.Are(i+1, "(") || i == fn.At:
		return false
	case fn.Name == fn.Owner:
		return name == fn.Owner && s.fits(fn, ts, i+1)
	case fn.Name == "__init__" || fn.Name == "constructor":
		return name == fn.Owner
	}
	return fn.Name == "__"+ts[i].Text+"__"
}

// resolve returns the calls that the name at i may be.
func (s *source) resolve(from *function, ts syntax.Tokens, i int) (calls []call) {
	named := s.byName[ts[i].Text]
	open := i + 1
	if ts.Are(open, "::", "<") || s.TypeArguments && isTypeList(ts, open) {
		for open < min(len(ts), i+20) && !ts.Are(open, "(") {
			open++
		}
	}
	called, handedOn := ts.Are(open, "("), s.isHandedOn(ts, i)
	best := 0
	for _, to := range named[:min(len(named), mostAlike)] {
		isUsed := called && s.fits(to, ts, open) || !called && handedOn
		if !isUsed && !to.macro {
			continue
		}
		nearness, sure := s.reaches(from, to, ts, i)
		if nearness > best {
			best, calls = nearness, nil
		}
		if nearness == best && nearness > 0 {
			calls = append(calls, call{to, ts[i].Line, sure && (called || to.macro)})
		}
	}
	for n := range calls {
		calls[n].sure = calls[n].sure && len(calls) == 1
	}
	return calls
}

// isHandedOn reports whether the name at i is an argument, or the whole value of an assignment.
func (s *source) isHandedOn(ts syntax.Tokens, i int) bool {
	before, after := ts.Get(i-1), ts.Get(i+1)
	if !after.Is(",", ")") {
		return !s.OnlyMethods && before.Is("=") && (after.Is(";") || after.First)
	}
	isOwnMethod := s.MethodsAreValues && ts.Get(i-2).Is("self", "this")
	return before.Is("::") || isOwnMethod || !s.OnlyMethods && before.Is("(", ",", "=", "&")
}

// isTypeList recognises the <long long> of f<long long>(x).
func isTypeList(ts syntax.Tokens, open int) bool {
	i := open + 1
	for i < open+20 && (ts.Get(i).Kind == syntax.Word || ts.Get(i).Is("::", ",", "*", "<", ">")) {
		i++
	}
	return ts.Are(open, "<") && (ts.Are(open+2, ">") || ts.Are(i-1, ">", "("))
}

// reaches says whether the name at i can mean a function. Of those that it can, the nearest hide the rest.
func (s *source) reaches(from, to *function, ts syntax.Tokens, i int) (nearness int, sure bool) {
	method := from
	for method.Owner == "" && method.parent != nil {
		method = method.parent
	}
	isMethod, sameOwner := to.Owner != "", to.Owner != "" && to.Owner == method.Owner
	mark, object := ts.Get(i-1), ts.Get(i-2)
	qualified := mark.Is(".", "::") && !object.Is(".") || mark.Text == "->" && s.Pointers
	isSelf := object.Is("self", "this", "cls", "Self") || object.Text == method.Receiver
	switch {
	case !qualified && mark.Text == "new", !qualified && mark.Is("struct", "class"):
	case !qualified && s.ImplicitThis && sameOwner:
		return 4, to.Name != to.Owner
	case !qualified && isMethod:
		if s.ImplicitThis { // of an outer class or a base class
			return 1, false
		}
	case !qualified && to.parent != nil && !to.macro:
		if to.file == from.file && from.At >= to.parent.At && from.At <= to.parent.Last {
			return 5, true
		}
	case !qualified && to.file == from.file:
		return 3, true
	case !qualified:
		return 2, true
	case object.Is("super", "std") || ts.Are(i-4, "super", "(", ")"):
	case isSelf && (!ts.Get(i-3).Is(".", "->") || ts.Are(i-4, ".")):
		if sameOwner {
			return 4, true
		} else if isMethod {
			return 1, false
		}
	case isMethod && object.Text == to.Owner:
		return 4, true
	case !isMethod:
		if to.file != from.file && object.Is(fspath.Stem(to.file.path), path.Base(path.Dir(to.file.path))) || mark.Text == "::" {
			return 1, false
		}
	case object.Kind == syntax.Word && unicode.IsUpper(rune(object.Text[0])) && !ts.Are(i-3, "."): // another class
	default:
		return 1, false
	}
	return 0, false
}

// fits tells overloads apart by the number of their arguments.
func (s *source) fits(to *function, ts syntax.Tokens, open int) bool {
	if !s.Overloads || to.Params < 0 {
		return true
	}
	params, optional, variadic := items(to.file.Tokens, to.Params, true)
	args, _, _ := items(ts, open, false)
	mayHoldTypes := ts[open:max(open, min(ts[open].Close, open+longestList))].Has(">") // and so commas that part no arguments
	return variadic || args >= params-optional && (args <= params || mayHoldTypes)
}

const longestList = 500

// items counts what a bracket holds between commas, and how many have a default. variadic says that it takes any number.
func items(ts syntax.Tokens, open int, areTypes bool) (count, defaults int, variadic bool) {
	if ts.Get(open).Close <= open+1 || ts.Are(open+1, "void", ")") {
		return 0, 0, false
	}
	angles := 0
	for i := open + 1; i < min(ts[open].Close, len(ts), open+longestList); i = max(i, ts[i].Close) + 1 {
		switch t := ts[i]; {
		case t.Text == "<" && areTypes:
			angles++
		case t.Text == ">" && areTypes:
			angles--
		case t.Text == "," && angles <= 0:
			count++
		case t.Text == "=":
			defaults++
		case ts.Are(i, ".", ".", "."):
			variadic = true
		}
	}
	return count + 1, defaults, variadic
}

// reached returns the functions and all that they may call.
func reached(roots []*function) map[*function]bool {
	seen := map[*function]bool{}
	for pending := slices.Clone(roots); len(pending) > 0; pending = pending[1:] {
		if fn := pending[0]; !seen[fn] {
			seen[fn] = true
			for _, c := range fn.calls {
				pending = append(pending, c.to)
			}
		}
	}
	return seen
}

// recursions returns the calls that close a circle among some functions.
func recursions(among []*function, onlySure bool) (found []Breach) {
	included := map[*function]bool{}
	for _, fn := range among {
		included[fn] = true
	}
	const active, finished = 1, 2
	state := map[*function]int{}
	var walk func(fn *function)
	walk = func(fn *function) {
		state[fn] = active
		for _, c := range fn.calls {
			switch {
			case onlySure && !c.sure, !included[c.to], state[c.to] == finished:
			case state[c.to] != active:
				walk(c.to)
			case c.to == fn:
				found = append(found, Breach{fn.file.path, c.line, fn.Name + " calls itself"})
			case !c.to.macro || !fn.macro:
				found = append(found, Breach{fn.file.path, c.line, fn.Name + " calls " + c.to.Name + ", which leads back to it"})
			}
		}
		state[fn] = finished
	}
	for _, fn := range among {
		if state[fn] == 0 {
			walk(fn)
		}
	}
	return found
}
