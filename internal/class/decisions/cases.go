package decisions

import (
	"slices"

	"grader/internal/base/suggest"
	"grader/internal/base/yamlfile"
	"grader/internal/class/results"
	"grader/runner"
)

// Case is what was decided about one case.
type Case struct {
	Problem, Name string
	Decision      results.CaseDecision
}

// cases reads each NAME, or PROBLEM/NAME, with keep or drop.
func (r *reader) cases(v yamlfile.Value) (decided []Case) {
	for _, entry := range v.Entries() {
		found := r.findCase(entry)
		decision := results.CaseDecision(entry.Choice(string(results.Keep), string(results.Drop)))
		switch {
		case found == nil:
		case entry.IsNull():
			entry.Fail("write keep or drop", "nothing is decided about the case %s", yamlfile.Quote(entry.Name))
		case slices.ContainsFunc(decided, func(c Case) bool { return c.Problem == found.Problem && c.Name == found.Name }):
			entry.Fail("keep one of them", "the case %s is decided twice", yamlfile.Quote(entry.Name))
		default:
			decided = append(decided, Case{found.Problem, found.Name, decision})
			if group, emptied := r.emptiedGroup(decided, *found); emptied {
				entry.Fail("mend the case, or take the group out of the problem",
					"no case is left to share the points of the group %s", yamlfile.Quote(group))
			}
		}
	}
	return decided
}

func (r *reader) findCase(v yamlfile.Value) *Case {
	var found []Case
	var names []string
	for _, p := range r.problems {
		for _, c := range p.Cases {
			names = append(names, c.Name, p.Name+"/"+c.Name)
			if v.Name == c.Name || v.Name == p.Name+"/"+c.Name {
				found = append(found, Case{Problem: p.Name, Name: c.Name})
			}
		}
	}
	switch len(found) {
	case 0:
		v.Fail(suggest.Hint(v.Name, names), "there is no case %s", yamlfile.Quote(v.Name))
	case 1:
		return &found[0]
	default:
		v.Fail("write "+found[0].Problem+"/"+found[0].Name, "more than one problem has a case %s", yamlfile.Quote(v.Name))
	}
	return nil
}

// emptiedGroup returns the group of a case, and whether all its cases are dropped.
func (r *reader) emptiedGroup(decided []Case, c Case) (group string, emptied bool) {
	all := r.problems[slices.IndexFunc(r.problems, func(p results.Problem) bool { return p.Name == c.Problem })].Cases
	group = all[slices.IndexFunc(all, func(other results.Case) bool { return other.Name == c.Name })].Group
	return group, !slices.ContainsFunc(all, func(other results.Case) bool {
		return other.Group == group && !slices.Contains(decided, Case{c.Problem, other.Name, results.Drop})
	})
}

// MarkCases writes the decisions about cases into the problems that the file was read for.
func (f *File) MarkCases(problems []results.Problem) {
	for _, decided := range f.Cases {
		for _, p := range problems {
			for k, c := range p.Cases {
				if p.Name == decided.Problem && c.Name == decided.Name {
					p.Cases[k].Decision = decided.Decision
				}
			}
		}
	}
}

// caseAdjustments tells a student of each dropped case, and of each kept one that they fail.
func caseAdjustments(s *results.Student, problems []results.Problem) (all []results.Adjustment) {
	for i, p := range problems {
		if !slices.ContainsFunc(p.Cases, func(c results.Case) bool { return c.Decision != "" }) {
			continue
		}
		for k, outcome := range s.Results[i].ForStudent().Cases { // which has other names for tests that hide themselves
			name := outcome.Name
			if len(problems) > 1 {
				name = p.Name + "/" + name
			}
			switch decision := p.Cases[k].Decision; {
			case decision == results.Drop:
				all = append(all, results.Adjustment{Kind: results.OfCase,
					Summary: "case " + name + " dropped by staff, and its points shared among its group"})
			case decision == results.Keep && outcome.Verdict != runner.AC:
				all = append(all, results.Adjustment{Kind: results.OfCase, Summary: "case " + name + " kept by staff"})
			}
		}
	}
	return all
}
