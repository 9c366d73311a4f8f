package cli

import (
	"slices"

	"grader/internal/judge/calls"
	"grader/internal/judge/kinds/function"
	"grader/problems"
)

// showFunctions prints the signatures to write, in each language that is allowed.
func (a *app) showFunctions(p *problems.Problem, languages []string) {
	functions := function.Rules(p).Functions
	if len(functions) == 0 {
		return
	}
	a.tell("\n## Functions to write\n")
	for _, id := range languages {
		if len(p.Allow) > 0 && !slices.Contains(p.Allow, id) || calls.Declare(id, functions[0]) == "" {
			continue
		}
		label := id
		for _, f := range functions {
			a.tell("%-11s %s", label, calls.Declare(id, f))
			label = ""
		}
	}
}
