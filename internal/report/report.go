// Package report writes results for people and for other programs. A report is
// a pure function of a result and Options: nothing here reads the environment.
package report

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"grader/internal/base/suggest"
	"grader/runner"
)

// Format is a kind of report.
type Format string

// The formats.
const (
	Text        Format = "text"
	JSON        Format = "json"
	JUnit       Format = "junit"
	Markdown    Format = "markdown"
	Gradescope  Format = "gradescope"
	Classroom50 Format = "classroom50"
)

// FormatNames lists the formats.
func FormatNames() []string {
	return []string{string(Text), string(JSON), string(JUnit), string(Markdown), string(Gradescope), string(Classroom50)}
}

// ParseFormat returns the format that a user named.
func ParseFormat(name string) (Format, error) {
	if slices.Contains(FormatNames(), name) {
		return Format(name), nil
	}
	names := FormatNames()
	return "", fmt.Errorf("unknown format %q: the formats are %s%s", name, strings.Join(names, ", "), suggest.Suffix(name, names))
}

// Options say whom a report is for. The zero value is a plain report for a student.
type Options struct {
	// Reveal shows hidden cases and staff messages.
	Reveal bool
	// Release, beside Reveal, explains hidden failures apart from the visible ones, so that those cannot crowd them out.
	Release bool
	// Color adds terminal colours to Text.
	Color bool
	// Rerun is the command that judged the submission, as words. A failure
	// repeats it with --case. Without it, no command is shown.
	Rerun []string
	// Show is the command that shows the problem, for an input too long to quote.
	Show []string
	// Sources are the submission's files as paths in the repository, for Annotations.
	Sources []string
	// Classroom is required by Classroom50.
	Classroom Classroom
}

// Render writes a result in one format. It takes the whole result, and hides what the audience may not see.
func Render(format Format, result *runner.Result, options Options) ([]byte, error) {
	v := newView(result, options)
	switch format {
	case Text:
		return v.text(), nil
	case JSON:
		return v.json()
	case JUnit:
		return v.junit()
	case Markdown:
		return v.markdown(), nil
	case Gradescope:
		return v.gradescope()
	case Classroom50:
		return v.classroom50()
	}
	return nil, fmt.Errorf("unknown format %q", format)
}

// Recognize reports whether data looks like a report in one of the formats.
func Recognize(data []byte) bool {
	marks := []string{`"grader_version":`, `"stdout_visibility":`, `"classroom50/result/v1"`, "<testsuites ", "): score ", "(JE): no score"}
	return slices.ContainsFunc(marks, func(mark string) bool { return bytes.Contains(data, []byte(mark)) })
}

// view is all that a format is given. Only newView makes it, so no format can see what ForStudent hides.
type view struct {
	*runner.Result
	Options
	groups []*group
	all    tally
	prefix string // that names its cases in an assignment
}

// group is a group's score beside its cases.
type group struct {
	runner.GroupResult
	tally
}

type tally struct {
	cases           []*runner.CaseResult
	failures        []*runner.CaseResult
	passed, skipped int
	slowest         float64
	memoryKiB       int64
}

func newView(result *runner.Result, options Options) *view {
	if !options.Reveal {
		result = result.ForStudent()
	}
	v := &view{Result: result, Options: options}
	byName := make(map[string]*group, len(result.Groups))
	for _, score := range result.Groups {
		byName[score.Name] = &group{GroupResult: score}
		v.groups = append(v.groups, byName[score.Name])
	}
	for i := range result.Cases {
		c := &result.Cases[i]
		v.all.add(c)
		if g := byName[c.Group]; g != nil {
			g.add(c)
		}
	}
	return v
}

func (t *tally) add(c *runner.CaseResult) {
	t.cases = append(t.cases, c)
	t.slowest, t.memoryKiB = max(t.slowest, c.CPUMillis), max(t.memoryKiB, c.MemoryKiB)
	switch {
	case c.Verdict == runner.AC:
		t.passed++
	case skipped(c):
		t.skipped++
	default:
		t.failures = append(t.failures, c)
	}
}

func skipped(c *runner.CaseResult) bool {
	return c.Verdict == runner.Skip || c.Verdict == runner.Missing
}

func (t *tally) ran() int { return len(t.cases) - t.skipped }

// verdict is JE if any case is, else the first failure.
func (t *tally) verdict() runner.Verdict {
	switch {
	case slices.ContainsFunc(t.failures, func(c *runner.CaseResult) bool { return c.Verdict == runner.JE }):
		return runner.JE
	case len(t.failures) > 0:
		return t.failures[0].Verdict
	case t.passed == 0:
		return runner.Skip
	}
	return runner.AC
}

// complete reports whether nothing in the group was lost.
func (g *group) complete() bool {
	return g.verdict() == runner.AC && g.skipped == 0 && g.Score != nil && *g.Score >= g.MaxScore
}

// redacted reports whether the view holds only the name and verdict of a case.
func (v *view) redacted(c *runner.CaseResult) bool { return c.Hidden && !v.Reveal }

// split divides failures into those that can be explained and those that are hidden.
func (v *view) split(failures []*runner.CaseResult) (shown, hidden []*runner.CaseResult) {
	for _, c := range failures {
		if v.redacted(c) {
			hidden = append(hidden, c)
		} else {
			shown = append(shown, c)
		}
	}
	return shown, hidden
}

// stoppedEarly reports a failure that belongs to no one case.
func (v *view) stoppedEarly() bool {
	return v.Verdict == runner.Missing || v.Verdict != runner.AC && (v.Message != "" || len(v.all.failures) == 0)
}
