package assignment

import (
	"cmp"
	"fmt"
	"slices"

	"grader/cases"
	"grader/internal/base/suggest"
	"grader/runner"
)

// UnknownError says that no problem has a case or group that was asked for.
type UnknownError struct{ error }

// Qualified is the name that a problem's case or group has in an assignment.
func Qualified(problem, name string) string { return problem + "/" + name }

// choose gives each problem its own part of a selection.
func (w *Work) choose(options runner.Options) ([]*runner.Options, error) {
	caseNames, caseErr := w.Cases(options.Cases...)
	groupNames, groupErr := w.find("group", options.Groups, func(c *cases.Case) string { return c.Group.Name })
	chosen := make([]*runner.Options, len(w.Parts))
	for i := range chosen {
		own := options
		own.Cases, own.Groups = caseNames[i], groupNames[i]
		if len(options.Cases)+len(options.Groups) == 0 || len(own.Cases)+len(own.Groups) > 0 {
			chosen[i] = &own
		}
	}
	return chosen, cmp.Or(caseErr, groupErr)
}

// Cases returns, for each problem, the cases that some names stand for.
func (w *Work) Cases(asked ...string) ([][]string, error) {
	return w.find("case", asked, func(c *cases.Case) string { return c.Name })
}

// find reads PROBLEM/NAME as one problem's, PROBLEM as all that it has, and failing those NAME as that of every problem with one.
func (w *Work) find(kind string, asked []string, nameOf func(*cases.Case) string) ([][]string, error) {
	found := make([][]string, len(w.Suites))
	take := func(fits func(problem, name string) bool) (some bool) {
		for i, suite := range w.Suites {
			for _, c := range suite.Cases() {
				if fits(suite.Problem.Name, nameOf(c)) {
					found[i], some = append(found[i], nameOf(c)), true
				}
			}
			found[i] = slices.Compact(found[i])
		}
		return some
	}
	for _, word := range asked {
		var known []string
		qualified := func(problem, name string) bool {
			known = append(known, problem, Qualified(problem, name))
			return word == problem || word == Qualified(problem, name)
		}
		if !take(qualified) && !take(func(_, name string) bool { return word == name }) {
			slices.Sort(known)
			hint := cmp.Or(suggest.Hint(word, slices.Compact(known)),
				"write PROBLEM/NAME, or a problem's name for all of it; grader show lists them")
			return found, UnknownError{fmt.Errorf("%s has no %s %q; %s", w.Name, kind, word, hint)}
		}
	}
	return found, nil
}
