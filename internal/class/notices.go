package class

import (
	"cmp"
	"fmt"
	"slices"

	"grader/cases"
	"grader/internal/base/text"
	"grader/internal/class/results"
	"grader/runner"
)

// notice is a results.Warning without its students.
type notice struct{ Cause, Cure string }

// notices maps each to the students whom it hit.
type notices map[notice][]string

func noticesOf(student *results.Student) (found []notice) {
	add := func(n notice) {
		if !slices.Contains(found, n) {
			found = append(found, n)
		}
	}
	for _, result := range student.Results {
		if slices.ContainsFunc(result.Cases, func(c runner.CaseResult) bool { return c.StaffMessage == cases.NewlineCure }) {
			add(notice{"the answers of " + result.Problem + " are for inputs without the final newline that programs get",
				cases.NewlineCure})
		}
		if slices.ContainsFunc(result.Cases, func(c runner.CaseResult) bool { return c.StaffMessage == cases.NoNewlineCure }) {
			add(notice{"input files of " + result.Problem + " have no final newline, and programs fail only for that", cases.NoNewlineCure})
		}
	}
	return found
}

func (all notices) warnings() (list []results.Warning) {
	for n, students := range all {
		list = append(list, results.Warning{Cause: n.Cause, Cure: n.Cure, Students: slices.Sorted(slices.Values(students))})
	}
	slices.SortFunc(list, func(a, b results.Warning) int { return cmp.Compare(a.Cause, b.Cause) })
	return list
}

func warningLine(w results.Warning) string {
	return fmt.Sprintf("%s, which hit %s (%s); %s", w.Cause, text.Count(len(w.Students), "student"), text.List(w.Students), w.Cure)
}
