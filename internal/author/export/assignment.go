package export

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"grader/cases"
	"grader/internal/base/rounding"
	"grader/internal/class/assignment"
	"grader/problems"
)

// writeProblem writes one problem to the folder dir of a draft. It returns the share of the problem's points that it kept.
type writeProblem func(suite *cases.Suite, dir string, options Options) (share float64, err error)

// addWork writes a problem to dir, or an assignment with each of its problems in a folder there.
func (d draft) addWork(work *assignment.Work, dir string, options Options, write writeProblem) error {
	if work.Lone() {
		_, err := write(work.Suites[0], dir, options)
		return err
	}
	copied := assignment.Assignment{Name: work.Name, Title: work.Title}
	for i, part := range work.Parts {
		part.Where = slug(part.Problem.Name)
		for slices.ContainsFunc(copied.Parts, func(other assignment.Part) bool { return strings.EqualFold(other.Where, part.Where) }) {
			part.Where += "_"
		}
		own := options
		own.Tell = func(format string, args ...any) {
			options.Tell("%s: %s", part.Problem.Name, fmt.Sprintf(format, args...))
		}
		share, err := write(work.Suites[i], path.Join(dir, part.Where), own)
		if err != nil {
			return fmt.Errorf("%s: %w", part.Problem.Name, err)
		}
		switch {
		case share == 0: // the copy has points of its own
			part.Points = nil
		case part.Points != nil && share < 1:
			part.Points = new(rounding.To(2, *part.Points*share))
		}
		copied.Parts = append(copied.Parts, part)
	}
	return d.add(map[string][]byte{path.Join(dir, assignment.FileName): copied.Text()})
}

// allNeeded is languagesNeeded for all of the problems. own lists the programs of one that will be run.
func allNeeded(ctx context.Context, work *assignment.Work, own func(*problems.Problem) []string) (needed []string) {
	for _, suite := range work.Suites {
		for _, id := range languagesNeeded(ctx, suite, own(suite.Problem)) {
			if !slices.Contains(needed, id) {
				needed = append(needed, id)
			}
		}
	}
	return needed
}
