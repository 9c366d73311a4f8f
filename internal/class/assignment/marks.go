package assignment

import (
	"slices"

	"grader/internal/base/yamlfile"
	"grader/internal/class/manual"
	"grader/internal/class/results"
)

// addMarks adds the marks of one problem, or with no problem those of the whole assignment.
func (a *Assignment) addMarks(problem string, marks []manual.Mark) {
	for _, m := range marks {
		a.Manual = append(a.Manual, results.Mark{Name: m.Name, Max: m.Points, Min: m.Min, Bonus: m.Bonus, Problem: problem})
	}
}

// addOwnMarks adds those that a part's problem states.
func (a *Assignment) addOwnMarks(part Part) {
	for _, m := range part.Problem.Manual {
		a.addMarks(part.Problem.Name, []manual.Mark{manual.Mark(m)})
	}
}

// nameMarks gives each mark its column, once all are known.
func (a *Assignment) nameMarks(own yamlfile.Value) {
	for i := range a.Manual {
		m := &a.Manual[i]
		if m.Problem != "" && len(a.Parts) > 1 {
			m.Name = m.Problem + "." + m.Name
		}
		if slices.ContainsFunc(a.Manual[:i], func(other results.Mark) bool { return manual.Key(other.Name) == manual.Key(m.Name) }) {
			own.Fail("rename one of them", "two marks have the column %s", yamlfile.Quote(m.Name))
		}
	}
}
