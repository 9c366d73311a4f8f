// Package hint names a student's mistake, when their program behaves like
// a wrong submission that the problem lists with a hint.
package hint

import (
	"context"
	"slices"
	"strings"
	"sync"

	"grader/cases"
	"grader/internal/base/text"
	"grader/runner"
)

// Finder finds hints for one suite. It reads and runs nothing until it meets a wrong answer, and is safe for concurrent use.
type Finder struct {
	suite  *cases.Suite
	table  func() *table
	byName map[string]*cases.Case
}

// New returns the finder of a suite.
func New(suite *cases.Suite) *Finder {
	f := &Finder{suite: suite, byName: map[string]*cases.Case{}, table: sync.OnceValue(func() *table { return openTable(suite) })}
	for _, c := range suite.Cases() {
		f.byName[c.Name] = c
	}
	return f
}

// Annotate sets the hints of a result, which must be the staff view. Whatever goes wrong costs only the hint.
func (f *Finder) Annotate(ctx context.Context, result *runner.Result) {
	result.Hints = []string{}
	if hint := f.Find(ctx, result); hint != "" {
		result.Hints = append(result.Hints, hint)
		// Advice that names no line is a guess from the outputs, and the teacher knows better.
		result.Advice = slices.DeleteFunc(result.Advice, func(a runner.Advice) bool { return a.Line == 0 })
	}
}

// Run is a program's outcome on a case.
type Run struct {
	Case    *cases.Case
	Outcome *runner.CaseResult
}

// Find returns the hint that fits a result and any further runs of the same program, or "".
func (f *Finder) Find(ctx context.Context, result *runner.Result, further ...Run) string {
	if !Offered(f.suite.Problem) || len(further) == 0 && !slices.ContainsFunc(result.Cases, isWrong) {
		return ""
	}
	runs := slices.Clone(further)
	for i := range result.Cases {
		if c := f.byName[result.Cases[i].Name]; c != nil {
			runs = append(runs, Run{c, &result.Cases[i]})
		}
	}
	student := observe(runs)
	if len(student) == 0 || student[0].mark == right || f.printsOneThing(ctx, student) {
		return ""
	}
	total := len(f.suite.Cases()) + f.suite.Problem.Withheld + len(further)
	hint := f.choose(ctx, student, total)
	if ctx.Err() != nil {
		return ""
	}
	return hint
}

func isWrong(c runner.CaseResult) bool { return c.Verdict == runner.WA }

// choose gives a hint only when every listed submission that agrees with the student has that one.
func (f *Finder) choose(ctx context.Context, student []observed, total int) string {
	t := f.table()
	matches := make([]match, len(t.samples))
	var live sync.WaitGroup
	for i, s := range t.samples {
		matches[i] = compare(student, func(c *cases.Case) mark { return t.recorded(ctx, s, c) })
		if matches[i].open > 0 {
			live.Go(func() { matches[i] = compare(student, func(c *cases.Case) mark { return t.learn(ctx, s, c) }) })
		}
	}
	live.Wait()
	hint, convinced := "", false
	for i, m := range matches {
		if m.evidence == 0 {
			continue
		}
		if hint != "" && hint != t.samples[i].Hint {
			return ""
		}
		hint, convinced = t.samples[i].Hint, convinced || m.convinces(total, t.samples[i].wrongOnRecord)
	}
	if !convinced {
		return ""
	}
	return text.Visible(strings.TrimSpace(hint))
}

// printsOneThing spots a program that gives the same plain output whatever it reads, as a stub does.
func (f *Finder) printsOneThing(ctx context.Context, student []observed) bool {
	first := student[0]
	for _, s := range student {
		if s.mark != right {
			if s.mark != first.mark || !s.plain {
				return false
			}
			continue
		}
		if s.c.Match.Kind != "" { // it does not show what was printed
			continue
		}
		answer, err := f.suite.Answer(ctx, s.c)
		if err != nil {
			return true
		}
		head, err := answer.Head(len(first.word) + 64)
		if err == nil && strings.TrimSpace(string(head)) != first.word {
			return false
		}
	}
	return true
}
