package tweak

import (
	"slices"

	"grader/cases"
	"grader/internal/base/digest"
	"grader/problems"
)

// IsLoose reports whether a case states only a part of its output. All that the reference prints would ask for more than that.
func IsLoose(suite *cases.Suite, c *cases.Case) bool {
	return c.Match.Kind == problems.Contained || c.Match.Kind == problems.Regex || !c.Answer.Absent() && suite.Rule(c).Mode == problems.Contains
}

// CallKey is the same for cases that differ only in their input and what they expect.
func CallKey(c *cases.Case) string {
	var writes []string
	for _, w := range c.Writes {
		writes = append(writes, w.Name)
	}
	given := make([]any, len(c.Given))
	for i, g := range c.Given {
		given[i] = []string{g.Name, g.Data.File, digest.Bytes([]byte(g.Data.Text))}
	}
	return digest.Of(append([]string{}, c.Args...), c.Command, given, writes, c.Memcheck, c.Exit)
}

// Models lists the cases whose call a new input may take: the last of each call, since one that is saved joins the last group.
func Models(suite *cases.Suite) []*cases.Case {
	fit := slices.DeleteFunc(slices.Clone(suite.Cases()), func(c *cases.Case) bool { return IsLoose(suite, c) || !c.TakesInput() })
	prefer := func(good func(*cases.Case) bool) {
		if slices.ContainsFunc(fit, good) {
			fit = slices.DeleteFunc(fit, func(c *cases.Case) bool { return !good(c) })
		}
	}
	prefer(func(c *cases.Case) bool { return c.Generate != nil })
	prefer(func(c *cases.Case) bool { return c.Generate != nil || !c.Input.Absent() })
	prefer(func(c *cases.Case) bool { return c.Generate != nil || c.Exit == "" })
	visible := map[string]bool{}
	for _, c := range fit {
		visible[CallKey(c)] = visible[CallKey(c)] || !c.Group.Hidden
	}
	prefer(func(c *cases.Case) bool { return c.Generate != nil || visible[CallKey(c)] })

	var list []*cases.Case
	seen := map[string]bool{}
	for _, c := range slices.Backward(fit) {
		if key := CallKey(c); !seen[key] {
			seen[key], list = true, append(list, c)
		}
	}
	return list
}
