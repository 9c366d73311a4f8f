package rules

import (
	"slices"
	"unicode"

	"grader/internal/judge/calls"
	"grader/internal/lang/syntax"
)

// Entries is how a problem's tests reach a submission's code. The zero value takes it for a whole program.
type Entries struct {
	Names     map[string]bool // every name in the calls, the unit tests and the drivers, as calls.Plain has it
	NoProgram bool            // no case starts it as a program
	Unknown   bool            // no case runs it, so all of it counts
}

// scope is the code that may run. It goes by names alone, so it errs toward more.
type scope struct {
	*source
	functions map[*function]bool
	skipped   map[*statement]bool
	mentioned map[string]bool // by code that may run
	free      map[string]bool // those of them that are not a function's own variables
	entries   Entries
}

// has reports whether the token at i may run. A nil scope has everything.
func (sc *scope) has(f *file, i int) bool {
	switch {
	case sc == nil:
		return true
	case f.home[i] != nil:
		return sc.functions[f.home[i]]
	}
	return !sc.skipped[f.statementAt(i)]
}

// mostRounds bounds the search. A chain of calls takes a round only where it goes against the order of the source.
const mostRounds = 200

// live finds what the tests can reach. It is nil when that cannot be told, as when nothing starts any function.
func (s *source) live(entries Entries) *scope {
	if entries.Unknown {
		return nil
	}
	sc := &scope{source: s, functions: map[*function]bool{}, skipped: map[*statement]bool{}, entries: entries,
		mentioned: map[string]bool{"main": !entries.NoProgram && !s.isScript(), "init": s.is("go")}, free: map[string]bool{}}
	runs := false
	for _, f := range s.files {
		for _, st := range f.statements {
			sc.skipped[st] = entries.NoProgram && !st.declares
			runs = runs || !entries.NoProgram && !st.declares
		}
		sc.mention(f, 0, len(f.tokens)-1, nil)
	}
	for round := 0; sc.grow(); round++ {
		if round == mostRounds {
			return nil
		}
	}
	isWanted := func(name string) bool { return sc.mentioned[name] }
	computesNames := slices.ContainsFunc([]string{"getattr", "globals", "getDeclaredMethod", "getMethod"}, isWanted)
	if computesNames || !runs && len(sc.functions) == 0 {
		return nil
	}
	return sc
}

// grow adds what is wanted by now, and reports whether there was any.
func (sc *scope) grow() (grew bool) {
	for _, fn := range sc.source.functions {
		if !sc.functions[fn] && (fn.parent == nil || sc.functions[fn.parent]) && (sc.wants(fn.Name) || sc.callsUnnamed(fn)) {
			sc.functions[fn], grew = true, true
			sc.mention(fn.file, fn.At, fn.Last, fn)
		}
	}
	for _, f := range sc.files {
		for _, st := range f.statements {
			if sc.skipped[st] && sc.prepares(f, st) {
				sc.skipped[st], grew = false, true
				sc.mention(f, st.first, st.last, nil)
			}
		}
	}
	return grew
}

func (sc *scope) wants(name string) bool {
	return sc.mentioned[name] || sc.entries.Names[calls.Plain(name)]
}

// mention notes the names in the code that a function, or the top level, has between two tokens.
func (sc *scope) mention(f *file, first, last int, fn *function) {
	for at := first; at <= last; at++ {
		if f.home[at] != fn || !sc.has(f, at) || fn != nil && at == fn.At && !fn.macro {
			continue
		}
		f.visit(at, func(ts syntax.Tokens, i int) {
			before := ts.Get(i - 1)
			isPrototype := fn == nil && sc.is("c", "cpp") && ts.Are(i+1, "(") && (before.Kind == syntax.Word || before.Is("*", "&", ">"))
			if t := ts[i]; t.Kind == syntax.Word && !before.Is("class", "define") && !isPrototype {
				sc.mentioned[t.Text] = true
				isShared := fn != nil && !sc.isLocal(fn, t.Text) || fn == nil && !ts.Get(i+1).Is("=") && !before.Is("def")
				sc.free[t.Text] = sc.free[t.Text] || isShared && !before.Is(".")
			}
		})
	}
}

// callsUnnamed reports whether the language or a library may call a function that nothing names.
func (sc *scope) callsUnnamed(fn *function) bool {
	ts := fn.file.tokens
	isExpression := ts.Are(fn.At-1, "function") && ts.Get(fn.At-2).Is("(", ",", "=", "return", "default")
	switch {
	case fn.macro:
		return false
	case sc.is("python") && isDecorated(ts, fn.At):
		return fn.Owner == "" || sc.wants(fn.Owner)
	case sc.is("javascript") && (fn.Owner == "this" || isExpression):
		return fn.parent != nil || sc.has(fn.file, max(0, fn.At-1)) || fn.Name == "exports" // it is handed on where it stands
	case fn.Owner == "":
		return sc.is("java") && fn.parent != nil // of an anonymous class
	case !sc.wants(fn.Owner):
		return false
	case sc.is("go"):
		return unicode.IsUpper([]rune(fn.Name)[0])
	}
	return isSpecial(fn.Name) || sc.derived[fn.Owner] && !hasModifier(ts, fn.At, "static", "private")
}

// isSpecial is true of the methods that any class may have for its language to call.
func isSpecial(name string) bool {
	return len(name) > 4 && name[:2] == "__" ||
		slices.Contains([]string{"constructor", "toString", "valueOf", "toJSON", "next", "equals", "hashCode", "begin", "end"}, name)
}

// isDecorated reports whether a decorator may register a Python function. Those with a plain name only wrap it.
func isDecorated(ts syntax.Tokens, name int) bool {
	i := name - 1
	for i > 0 && !ts[i].First {
		i--
	}
	for i--; i > max(0, name-longestList) && (!ts[i].First || ts[i].Depth > 0 || ts[i].Is(")")); {
		i--
	}
	return ts.Are(i, "@") && ts.Are(i+2, ".") && !ts.Get(i+1).Is("functools", "pytest")
}

func hasModifier(ts syntax.Tokens, name int, modifiers ...string) bool {
	for i := name - 1; i >= max(0, name-longestList) && !ts[i].Is(";", "{", "}") && !ts[i+1].First; i-- {
		if ts[i].Is(modifiers...) {
			return true
		}
	}
	return false
}

// findDerived notes the classes that have a base class, an interface or a trait, through which their methods may be called.
func (s *source) findDerived(ts syntax.Tokens) {
	for i, t := range ts {
		switch {
		case t.Is("class", "struct", "enum", "record") && !ts.Are(i+2, "{") && !ts.Are(i+2, ";") && (!s.is("python") || !ts.Are(i+2, ":")):
			s.derived[ts.Get(i+1).Text] = true
		case t.Text == "for" && s.is("rust"):
			s.derived[ts.Get(i+1).Text] = true
		}
	}
}
