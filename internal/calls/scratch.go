package calls

import (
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

// script says which names show that a statement is a student's own trial.
type script struct {
	reading  []string // it reads input, or ends the program
	printing []string
}

// scratchIn finds the top-level statements that only try the functions out. They are not run, as they may wait
// for input, fail or take long. Those that prepare what the functions use are.
func (s script) scratchIn(ts syntax.Tokens, all []statement, wanted []string) (scratch []statement) {
	mentions := make([]map[string]bool, len(all))
	inFunctions := map[string]bool{}
	for i, st := range all {
		mentions[i] = map[string]bool{}
		for _, t := range ts[st.first : st.last+1] {
			if t.Kind == syntax.Word {
				mentions[i][t.Text] = true
				inFunctions[t.Text] = inFunctions[t.Text] || st.defines != ""
			}
		}
	}
	mentionsAny := func(i int, names []string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return mentions[i][name] })
	}
	// reaching adds the functions that use the names, however indirectly.
	reaching := func(names []string) []string {
		for count := -1; count != len(names); {
			count = len(names)
			for i, st := range all {
				if st.defines != "" && !slices.Contains(names, st.defines) && mentionsAny(i, names) {
					names = append(names, st.defines)
				}
			}
		}
		return names
	}
	isWanted := func(name string) bool {
		return slices.ContainsFunc(wanted, func(w string) bool { return Plain(w) == Plain(name) })
	}
	var tested, shared []string
	for _, st := range all {
		for _, name := range append(slices.Clone(st.assigns), st.defines) {
			if name != "" && isWanted(name) {
				tested = append(tested, name)
			} else if name != st.defines && inFunctions[name] {
				shared = append(shared, name)
			}
		}
	}
	reading, calling := reaching(slices.Clone(s.reading)), reaching(tested)
	for i, st := range all {
		needed := slices.ContainsFunc(st.assigns, func(name string) bool { return isWanted(name) || slices.Contains(shared, name) })
		trial := mentionsAny(i, calling) || mentionsAny(i, s.printing) && !mentionsAny(i, shared)
		if st.defines == "" && !st.kept && (mentionsAny(i, reading) || trial && !needed) {
			scratch = append(scratch, st)
			reading = append(reading, slices.DeleteFunc(slices.Clone(st.assigns), isWanted)...)
		}
	}
	return scratch
}

// withoutScratch returns a script's code with its trials blanked.
func (s script) withoutScratch(f *file, all []statement, wanted []string) []byte {
	code := slices.Clone(f.Data)
	const most = 2000 // statements; a longer file is generated data, and the search takes their square
	for _, st := range s.scratchIn(f.tokens, all[:min(len(all), most)], wanted) {
		f.blank(code, st.first, st.last)
	}
	return code
}
