package runner

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"grader/cases"
	"grader/internal/explain/advice"
	"grader/internal/judge/compare"
	"grader/internal/judge/jury"
	"grader/internal/submission"
	"grader/problems"
)

// output is what advice needs of a failure. It is stored with the outcome, and is no part of a result.
type output struct {
	Start []byte `json:"start,omitempty"`
	Whole bool   `json:"whole,omitempty"` // Start is all that was compared with the answer
	File  string `json:"file,omitempty"`  // that Start is of, if not of standard output
	Right bool   `json:"right,omitempty"` // though the program did not end well
}

// keepOutput keeps the start of a failure's output, and shows it where no comparison does.
func (s *Submission) keepOutput(ctx context.Context, r *CaseResult, t *jury.Test, o jury.Outcome, ruling jury.Ruling) {
	if r.Verdict == AC || r.Verdict == JE || r.Detail == nil || t.Interactor != nil {
		return
	}
	got := ruling.Got
	if r.Verdict != WA {
		got = o.Stdout
		if r.Detail.Got == nil && (t.Call.Build == nil || len(t.Kind().Printed(o)) > 0) {
			r.Detail.Got = new(Excerpt(compare.Head(t.Kind().Printed(o))))
		}
	}
	compared := ruling.Subject != jury.StandardError && (ruling.Difference != nil || t.Traits().Values && len(got) > 0)
	r.output = &output{Start: slices.Clone(got[:min(len(got), advice.MostText)]), Whole: compared && len(got) <= advice.MostText,
		File: ruling.Subject, Right: r.Verdict != WA && s.jury.PrintedRight(ctx, t, o)}
}

// advise adds advice to the result of a submission that failed. Of a hidden case it learns no more than the student does.
func (s *Submission) advise(ctx context.Context, result *Result, selected []*cases.Case) {
	defer func() {
		for i := range result.Cases {
			result.Cases[i].output = nil
		}
	}()
	if s == nil || result.Verdict == AC || result.Verdict == JE {
		return
	}
	work := advice.Work{Syntax: s.plan.Syntax(), Files: s.ownFiles(ctx), BuildLog: result.BuildLog, Refused: result.Message != "",
		HasHidden: result.Withheld > 0 || slices.ContainsFunc(selected, func(c *cases.Case) bool { return c.Group.Hidden })}
	var shown []int // for each of the work's cases, its index in the result
	var failed, passed []*cases.Case
	for i, c := range selected {
		r := &result.Cases[i]
		withheld := c.Group.Hidden || r.StudentMessage != "" || r.Verdict != AC && r.Detail == nil
		if withheld || r.Verdict == Skip {
			continue
		}
		if t, err := s.suite.Test(ctx, c); err == nil && r.Verdict != CE && len(r.places()) == 0 {
			work.Cases, shown = append(work.Cases, adviceCase(r, t)), append(shown, i)
			if r.Verdict == AC {
				passed = append(passed, c)
			} else {
				failed = append(failed, c)
			}
		}
	}
	ranAndFailed := slices.ContainsFunc(result.Cases, func(r CaseResult) bool {
		return r.Verdict != AC && r.Verdict != CE && (r.Hidden || len(r.places()) == 0)
	})
	if !ranAndFailed {
		return
	}
	if !s.options.NoExplain {
		work.Experiment = func() advice.Place {
			if result.Edit = s.experiment(ctx, work, failed[0]); result.Edit == nil {
				return advice.Nowhere
			}
			return advice.Place{File: result.Edit.File, Line: result.Edit.Line}
		}
		work.Examine = func(n int) advice.Findings {
			seen := s.examine(ctx, work, selected[shown[n]], &work.Cases[n], failed, passed)
			if r := &result.Cases[shown[n]]; len(seen.Printed) > 0 {
				detail := *r.Detail // an interim result may be reading the old one
				detail.Got, r.Detail = new(Excerpt(compare.Head(seen.Printed))), &detail
			}
			return seen
		}
	}
	for _, a := range advice.For(work) {
		result.Advice = append(result.Advice, Advice{Kind: a.Kind, Message: a.Message, File: a.File, Line: a.Line})
	}
}

func (r *CaseResult) places() []Place {
	if r.Detail == nil {
		return nil
	}
	return r.Detail.Places
}

// ownFiles leaves out those that the problem's own replace.
func (s *Submission) ownFiles(ctx context.Context) []submission.File {
	settings, _ := s.jury.Settings(ctx) // the submission was planned with them
	return slices.DeleteFunc(slices.Clone(s.source.Files), func(f submission.File) bool {
		return slices.ContainsFunc(settings.Includes[s.language], func(given submission.File) bool { return given.Path == f.Path })
	})
}

func adviceCase(r *CaseResult, t *jury.Test) advice.Case {
	c := advice.Case{Name: r.Name, Verdict: r.Verdict, Message: r.Message, ExitCode: r.ExitCode, Signal: r.Signal,
		InputSize: t.Call.Input.Len()}
	input, inputErr := t.Call.Input.Head(advice.MostText)
	kept := cmp.Or(r.output, &output{})
	expected := jury.Expectation{Data: *cmp.Or(t.Expect.Answer, &jury.Data{}), Match: t.Expect.Match}
	// A written file stands for the output when it is what was wrong, or all that is checked.
	file := slices.Index(t.Call.Collect, kept.File)
	if r.Verdict == AC && t.Expect.Answer == nil && len(t.Expect.Writes) > 0 {
		file = 0
	}
	if file >= 0 {
		expected = t.Expect.Writes[file]
	}
	want, wantErr := expected.Data.Head(advice.MostText)
	c.Input, c.Want, c.Got = string(input), string(want), string(want)
	// What else a case gives, such as arguments and files, is not looked into.
	c.OtherInput = t.Call.Line() != "" || len(t.Call.Given) > 0 || t.Interactor != nil || inputErr != nil
	if len(t.Call.Args) > 0 && len(input) == 0 {
		c.Input, c.OtherInput = strings.Join(t.Call.Args, " "), len(t.Call.Given) > 0
	}
	hasAnswer := wantErr == nil && (file >= 0 || t.Expect.Answer != nil && kept.File == "")
	mustBeAlike := expected.Match.Kind == "" && t.Compare.Mode != problems.Checker && t.Compare.Mode != problems.Contains
	c.Comparable = hasAnswer && mustBeAlike && expected.Data.Len() <= advice.MostText
	if r.Verdict != AC {
		c.Stderr, c.Got, c.Right, c.Comparable = r.Detail.Stderr, string(kept.Start), kept.Right, c.Comparable && kept.Whole
	}
	if t.Traits().Values {
		c.ReadAsCall()
	}
	return c
}
