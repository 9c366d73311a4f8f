package rules

import (
	"slices"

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
		mentioned: map[string]bool{"main": !entries.NoProgram && !s.Script}, free: map[string]bool{}}
	runs := false
	for _, f := range s.files {
		for _, st := range f.statements {
			sc.skipped[st] = entries.NoProgram && !st.declares
			runs = runs || !entries.NoProgram && !st.declares
		}
		sc.mention(f, 0, len(f.Tokens)-1, nil)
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
		isDefined := fn.parent == nil || sc.functions[fn.parent]
		if !sc.functions[fn] && isDefined && (sc.wants(fn.Name) || sc.callsUnnamed(fn)) {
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
		isOwnName := fn != nil && at == fn.At && !fn.macro
		if f.home[at] != fn || !sc.has(f, at) || isOwnName {
			continue
		}
		f.visit(at, func(ts syntax.Tokens, i int) {
			before := ts.Get(i - 1)
			afterType := before.Kind == syntax.Word || before.Is("*", "&", ">")
			isPrototype := fn == nil && sc.Prototypes && ts.Are(i+1, "(") && afterType
			if t := ts[i]; t.Kind == syntax.Word && !before.Is("class", "define") && !isPrototype {
				sc.mentioned[t.Text] = true
				isReadAtTop := fn == nil && !ts.Are(i+1, "=") && !before.Is("def")
				isShared := fn != nil && !sc.isLocal(fn, t.Text) || isReadAtTop
				sc.free[t.Text] = sc.free[t.Text] || isShared && !before.Is(".")
			}
		})
	}
}

// callsUnnamed reports whether the language or a library may call a function that nothing names.
func (sc *scope) callsUnnamed(fn *function) bool {
	switch {
	case fn.Reach == syntax.WithOwner:
		return fn.Owner == "" || sc.wants(fn.Owner)
	case fn.Reach == syntax.InPlace:
		return fn.parent != nil || sc.has(fn.file, max(0, fn.At-1)) || fn.Name == "exports"
	case fn.Reach == syntax.OnlyByName, fn.Owner == "", !sc.wants(fn.Owner):
		return false
	}
	return isSpecial(fn.Name) || sc.derived[fn.Owner] && !fn.file.Before(fn.At).Has("static", "private")
}

// isSpecial is true of the methods that any class may have for its language to call.
func isSpecial(name string) bool {
	return len(name) > 4 && name[:2] == "__" ||
		slices.Contains([]string{"constructor", "toString", "valueOf", "toJSON", "next", "equals", "hashCode", "begin", "end"}, name)
}

// findDerived notes the classes that may have a base class, an interface or a trait, through which their methods may be called.
func (s *source) findDerived(f *file) {
	for st := range f.All() {
		if st.Class == "" {
			continue
		}
		head := f.Head(st)
		endsWithName := head.Get(len(head)-2).Is("class", "struct", "enum")
		if head.Has("for") || head.Has("class", "struct", "enum", "record") && !endsWithName {
			s.derived[st.Class] = true
		}
	}
}
