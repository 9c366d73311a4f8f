package calls

import (
	"maps"
	"slices"

	"grader/internal/syntax"
)

// statement is one at the top level of a script.
type statement struct {
	first, last int      // indexes of tokens
	defines     string   // the function or class that it is
	assigns     []string // the variables that it makes
	kept        bool     // whatever it mentions, as an import is
}

// script describes a language whose files run from the top. A student's own trials there are not run, as they may
// wait for input, fail or take long. The statements that prepare what the functions use are.
type script struct {
	reading  []string // names that read input, or end the program
	printing []string
	// locals returns a test of whether a word is a local variable. The test is given a function's tokens in order.
	locals func(ts syntax.Tokens) func(i int) bool
}

// names is a set of them.
type names map[string]bool

func (n names) add(list ...string) names {
	for _, name := range list {
		n[name] = true
	}
	return n
}

func (n names) meets(other names) bool {
	for name := range n {
		if other[name] {
			return true
		}
	}
	return false
}

// usage is what a statement does with names that are not its own local variables.
type usage struct {
	statement
	mentions, changes names
}

func (s script) usageOf(ts syntax.Tokens, st statement) usage {
	u := usage{st, names{}, names{}.add(st.assigns...)}
	isLocal := s.locals(ts)
	for i := st.first; i <= st.last; i++ {
		if isLocal(i) && st.defines != "" || ts[i].Kind != syntax.Word {
			continue
		}
		u.mentions.add(ts[i].Text)
		if mayChange(ts, i) {
			u.changes.add(ts[i].Text)
		}
	}
	return u
}

// mayChange reports whether the name at i is assigned to, whole or in part, or has a method called.
func mayChange(ts syntax.Tokens, i int) bool {
	next := i + 1
	for ts.Are(next, "[") {
		next = ts[next].Close + 1
	}
	if ts.Get(next).Is("+", "-", "*", "|") {
		next++
	}
	return ts.Are(next, ".") || ts.Are(next, "=") && !ts.Are(next+1, "=") || ts.Get(next).Is("+=", "-=", "*=", "|=")
}

// withCallers adds the functions that use the names, however indirectly.
func withCallers(all []usage, found names) names {
	for count := -1; count != len(found); {
		count = len(found)
		for _, u := range all {
			if u.defines != "" && u.mentions.meets(found) {
				found.add(u.defines)
			}
		}
	}
	return found
}

// scratchIn finds the top-level statements that read input, or only try the wanted functions out.
func (s script) scratchIn(all []usage, wanted []string) (scratch []statement) {
	isWanted := func(name string) bool {
		return slices.ContainsFunc(wanted, func(w string) bool { return Plain(w) == Plain(name) })
	}
	tested, variables, shared, fillers := names{}, names{}, names{}, names{}
	for _, u := range all {
		variables.add(u.assigns...)
		tested.add(slices.DeleteFunc(append(slices.Clone(u.assigns), u.defines), func(name string) bool { return !isWanted(name) })...)
	}
	for _, u := range all {
		for name := range u.mentions {
			if u.defines != "" && variables[name] {
				shared.add(name) // a variable that a function uses
			}
		}
		if u.defines != "" && !tested[u.defines] && u.changes.meets(variables) {
			fillers.add(u.defines) // a helper that may fill a table
		}
	}
	reading, printing := withCallers(all, names{}.add(s.reading...)), names{}.add(s.printing...)
	calling := withCallers(all, maps.Clone(tested))
	unmade := names{} // the variables of statements that are not run
	for _, u := range all {
		if u.defines != "" || u.kept {
			continue
		}
		prepares := u.changes.meets(shared) || u.mentions["import"] || slices.ContainsFunc(u.assigns, isWanted) ||
			u.mentions.meets(fillers) && !u.mentions.meets(tested)
		tries := u.mentions.meets(calling) || u.mentions.meets(unmade) || u.mentions.meets(printing) && !u.mentions.meets(shared)
		if u.mentions.meets(reading) || tries && !prepares {
			scratch = append(scratch, u.statement)
			unmade.add(u.assigns...)
		}
	}
	return scratch
}

// withoutScratch returns a script's code with its trials blanked.
func (s script) withoutScratch(f *file, all []statement, wanted []string) []byte {
	const most = 2000 // statements; a longer file is generated data, and the search takes their square
	var usages []usage
	for _, st := range all[:min(len(all), most)] {
		usages = append(usages, s.usageOf(f.tokens, st))
	}
	code := slices.Clone(f.Data)
	for _, st := range s.scratchIn(usages, wanted) {
		f.blank(code, st.first, st.last)
	}
	return code
}
