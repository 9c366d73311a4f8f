package report

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"grader/internal/base/rounding"
	"grader/runner"
)

// gradescopeEvidence bounds the bytes of explanation, which a browser has to show on one page.
const gradescopeEvidence = 256 << 10

type gradescopeResults struct {
	Score            *float64         `json:"score,omitempty"`
	Output           string           `json:"output"`
	OutputFormat     string           `json:"output_format"`
	TestOutputFormat string           `json:"test_output_format"`
	TestNameFormat   string           `json:"test_name_format"`
	Visibility       string           `json:"visibility"`
	StdoutVisibility string           `json:"stdout_visibility"`
	Tests            []gradescopeTest `json:"tests,omitempty"`
}

type gradescopeTest struct {
	Name       string   `json:"name"`
	Score      *float64 `json:"score"`
	MaxScore   float64  `json:"max_score"`
	Status     string   `json:"status"`
	Output     string   `json:"output"`
	Visibility string   `json:"visibility"`
}

// gradescope has a test for each group, as points belong to groups. Under JE it
// has neither score nor tests, so that the run counts as failed and not as a grade.
func (v *view) gradescope() ([]byte, error) {
	results := gradescopeResults{
		Score: v.Score, OutputFormat: "text", TestOutputFormat: "text", TestNameFormat: "text",
		Visibility: "visible", StdoutVisibility: "hidden",
	}
	// Gradescope keeps the total from students while a test is hidden, and so must this text.
	secret := v.Score != nil && slices.ContainsFunc(v.groups, func(g *group) bool { return g.Visibility != "" })
	if secret { // a hint, or advice with no visible cause, would tell that a hidden test failed
		quiet := *v.Result
		quiet.Hints, v.Result = nil, &quiet
		if !slices.ContainsFunc(v.all.failures, func(c *runner.CaseResult) bool { return !c.Hidden }) {
			quiet.Advice = nil
		}
	}
	results.Output = v.plain(func(p *page) {
		if !secret || v.stoppedEarly() && len(v.Parts) == 0 {
			p.line(v.outcome())
		} else {
			p.line("The total is not shown while some tests are hidden.")
		}
		for _, line := range append(v.caveats(), v.advice()...) {
			p.line(line)
		}
		switch {
		case len(v.Parts) == 0:
			p.build()
		case secret:
			for _, own := range v.problems() {
				if own.stoppedEarly() {
					p.line()
					p.line(own.plain(func(p *page) { p.line("== ", own.title()); p.line(p.outcome()); p.build() }))
				}
			}
		default:
			p.parts(func(p *page) { p.line(p.outcome()); p.build(); p.notes() })
		}
	})
	if v.Score == nil {
		return encodeJSON(results)
	}
	room := gradescopeEvidence
	for _, g := range v.groups {
		test := gradescopeTest{Name: g.label(), Score: cmp.Or(g.Score, new(0.0)), MaxScore: g.MaxScore, Status: "failed",
			Visibility: cmp.Or(g.Visibility, "visible")}
		if len(v.Parts) > 0 { // scaled points have many places; the total is stated apart
			test.Score, test.MaxScore = new(rounding.Score(*test.Score, g.MaxScore)), rounding.To(2, g.MaxScore)
		}
		if g.Bonus { // Gradescope adds up the maximums
			test.MaxScore = 0
		}
		if g.complete() {
			test.Status = "passed"
		}
		if g.Hidden && v.Reveal {
			test.Visibility = "hidden"
		}
		test.Output = v.plain(func(p *page) {
			p.line(strings.TrimSuffix(g.progress()+", "+g.remark(), ", "))
			if room > 0 {
				p.failures(g.failures)
			}
		})
		room -= len(test.Output)
		results.Tests = append(results.Tests, test)
	}
	return encodeJSON(results)
}

// Classroom identifies a submission to Classroom 50.
type Classroom struct {
	Classroom, Assignment, AssignmentType, Owner string
	Submission, Commit, Release, Review          string
	Time                                         time.Time
}

// ReadClassroom takes the variables that Classroom 50 gives an autograder, and names any that are missing.
func ReadClassroom(getenv func(string) string, now time.Time) (Classroom, error) {
	var missing []string
	need := func(names ...string) string {
		for _, name := range names {
			if value := getenv(name); value != "" {
				return value
			}
		}
		missing = append(missing, names[0])
		return ""
	}
	c := Classroom{
		Classroom: need("CLASSROOM"), Assignment: need("ASSIGNMENT"), Owner: need("OWNER", "USERNAME"),
		Submission: need("SUBMISSION_TAG"), Commit: need("COMMIT_URL"), Release: need("RELEASE_URL"),
		AssignmentType: cmp.Or(getenv("ASSIGNMENT_TYPE"), "individual"), Time: now,
	}
	c.Review = cmp.Or(getenv("REVIEW_URL"), c.Commit)
	switch {
	case len(missing) > 0:
		return c, fmt.Errorf("the classroom50 format needs variables that Classroom 50 sets, and these are missing: %s",
			strings.Join(missing, ", "))
	case !strings.HasPrefix(c.Submission, "submit/"):
		return c, fmt.Errorf("SUBMISSION_TAG is %q, and Classroom 50 needs it to start with submit/", c.Submission)
	}
	return c, nil
}

// ErrNoScore is returned for a judge error by a format that could only write it as a zero.
var ErrNoScore = errors.New("a judge error has no score, and this format needs one")

type classroomTest struct {
	Name     string `json:"test-name"`
	Passed   bool   `json:"passed"`
	Score    int64  `json:"score"`
	MaxScore int64  `json:"max-score"`
}

// aboveMaximum is the part of a group's score that the total's maximum has no room for.
func (g *group) aboveMaximum() float64 {
	switch {
	case g.Score == nil:
		return 0
	case g.Bonus:
		return *g.Score
	}
	return max(0, *g.Score-g.MaxScore)
}

// classroom50 needs whole numbers that add up. A problem with fractional points
// is counted in hundredths, and the running total is rounded down, so less than one unit is lost in all.
// No score may exceed its maximum, so bonus points only make up for those that other tests lost.
func (v *view) classroom50() ([]byte, error) {
	if v.Score == nil {
		return nil, ErrNoScore
	}
	scale, groups := 1.0, v.problemsOrGroups()
	for _, g := range groups {
		if g.MaxScore != math.Trunc(g.MaxScore) {
			scale = 100
		}
	}
	tests := []classroomTest{}
	var earned float64
	for _, g := range groups {
		earned += g.aboveMaximum() * scale
	}
	var score, most int64
	for _, g := range groups {
		test := classroomTest{Name: cmp.Or(g.label(), "cases"), Passed: g.complete(), MaxScore: int64(math.Round(g.MaxScore * scale))}
		if g.Bonus {
			test.MaxScore = 0
		}
		if g.Score != nil && g.MaxScore > 0 {
			earned += min(*g.Score, g.MaxScore) / g.MaxScore * float64(test.MaxScore)
		}
		test.Score = min(test.MaxScore, int64(earned+1e-6)-score)
		score, most = score+test.Score, most+test.MaxScore
		tests = append(tests, test)
	}
	c := v.Classroom
	return encodeJSON(map[string]any{
		"schema": "classroom50/result/v1", "classroom": c.Classroom, "assignment": c.Assignment,
		"assignment_type": c.AssignmentType, "owner": c.Owner, "submission": c.Submission,
		"commit": c.Commit, "release": c.Release, "review": c.Review,
		"datetime": c.Time.UTC().Format(time.RFC3339), "score": score, "max-score": most, "tests": tests,
	})
}
