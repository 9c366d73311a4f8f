package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"grader/cases"
	"grader/internal/base/suggest"
	"grader/internal/base/text"
	"grader/internal/base/version"
	"grader/internal/build/program"
	"grader/internal/judge/jury"
	"grader/internal/submission"
)

// Options adjust one judgement. The zero value runs every case.
type Options struct {
	Cases, Groups []string // run only these, by name
	Keep          []string // cases whose failures stand, though a solution fails them too
	Drop          []string // cases that neither run nor count; each group must keep one
	Language      string   // overrides detection
	Jobs          int      // cases at once; by default as many as the host runs
	NoExplain     bool     // leave out the advice that needs another build or run
	Store         Store
	Interim       *Interim
	Choice        *program.Choice // the submission's ways, if they have been planned; Language is then not used
	// Progress is called after each case, one call at a time.
	Progress func(done, total int)
}

// SelectionError says that Options names a case or group that the problem lacks.
type SelectionError struct{ message string }

func (e *SelectionError) Error() string { return e.message }

// Judge runs a submission on a suite. A compile error and a failure on our side are
// results. The errors are a *SelectionError, the context's, and a submission with nothing to grade,
// or one that fails while its work may lie in a file that was passed over.
func Judge(ctx context.Context, suite *cases.Suite, source *submission.Source, options Options) (*Result, error) {
	listed, err := selectCases(suite, options)
	if err != nil {
		return nil, err
	}
	selected := withoutDropped(listed, options.Drop)
	ctx, end := context.WithCancel(ctx) // which ends the submission's warm runtimes
	defer end()
	result := &Result{Format: ResultFormat, GraderVersion: version.Version, Problem: suite.Problem.Name,
		Submission: text.OneLine(source.Name), SubmissionDigest: source.Digest(), Isolation: string(suite.Jury.Isolation()),
		Partial: len(options.Cases)+len(options.Groups) > 0, Withheld: suite.Problem.Withheld, Hints: []string{}}
	var prepared *Submission
	if result.ProblemDigest, err = suite.Digest(ctx); err == nil {
		prepared, err = Prepare(ctx, suite, source, options)
	}
	if prepared != nil {
		result.Language, result.BuildLog = prepared.language, text.Visible(prepared.log)
		for _, note := range prepared.notes {
			result.Notes = append(result.Notes, text.OneLine(note))
		}
	}
	if err == nil {
		options.Interim.begin(prepared, result, selected)
		result.Cases = prepared.judgeAll(ctx, selected, options.Progress)
		result.noteGivenUp(selected)
		prepared.blame(ctx, result, selected)
	}
	if unusable := new(submission.UnusableError); errors.As(err, &unusable) && ctx.Err() == nil {
		return nil, err
	}
	if err != nil {
		result.skipAll(selected, err)
		prepared.addRules(ctx, result, selected)
		prepared.blameBuild(ctx, result, selected)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	prepared.withholdFromEmpty(result, selected)
	result.score(selected, options.Drop...)
	if err := prepared.checkEntryPoint(result); err != nil {
		return nil, err
	}
	prepared.advise(ctx, result, selected)
	prepared.holdForEncoding(ctx, result, selected)
	result.holdCases()
	prepared.holdBuild(ctx, result)
	result.listDropped(listed, options.Drop)
	return result, nil
}

// skipAll records a submission that never ran.
func (r *Result) skipAll(selected []*cases.Case, cause error) {
	r.Cases = make([]CaseResult, len(selected))
	for i, c := range selected {
		r.Cases[i] = CaseResult{Verdict: Skip}.of(c)
	}
	if refused := new(program.CompileError); errors.As(cause, &refused) {
		r.Verdict, r.Message, r.BuildLog = CE, "the submission does not compile", text.Visible(refused.Log)
		return
	}
	failure := judgeError(cause)
	r.Verdict, r.Message, r.StaffMessage = JE, failure.Message, failure.StaffMessage
}

// judgeError keeps a failed program's own words, which may quote its source, for staff.
func judgeError(err error) CaseResult {
	if failure := new(jury.Error); errors.As(err, &failure) {
		return CaseResult{Verdict: JE, Message: text.Visible(failure.Summary), StaffMessage: failure.Log}
	}
	return CaseResult{Verdict: JE, Message: text.Visible(err.Error())}
}

// of labels an outcome with its case.
func (r CaseResult) of(c *cases.Case) CaseResult {
	r.Name, r.Group, r.Hidden = c.Name, c.Group.Name, c.Group.Hidden
	return r
}

func selectCases(suite *cases.Suite, options Options) ([]*cases.Case, error) {
	if len(options.Cases)+len(options.Groups) == 0 {
		return suite.Cases(), nil
	}
	var selected []*cases.Case
	var caseNames, groupNames []string
	for _, c := range suite.Cases() {
		caseNames, groupNames = append(caseNames, c.Name), append(groupNames, c.Group.Name)
		if slices.Contains(options.Cases, c.Name) || slices.Contains(options.Groups, c.Group.Name) {
			selected = append(selected, c)
		}
	}
	check := func(kind string, asked, names []string) error {
		for _, name := range asked {
			if !slices.Contains(names, name) {
				hint := cmp.Or(suggest.Hint(name, slices.Compact(names)), "grader show lists them")
				return &SelectionError{fmt.Sprintf("%s has no %s %q; %s", suite.Problem.Name, kind, name, hint)}
			}
		}
		return nil
	}
	return selected, cmp.Or(check("case", options.Cases, caseNames), check("group", options.Groups, groupNames))
}

// withoutDropped returns the cases that count.
func withoutDropped(all []*cases.Case, drop []string) []*cases.Case {
	if len(drop) == 0 {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), func(c *cases.Case) bool { return slices.Contains(drop, c.Name) })
}

// listDropped puts the dropped cases in their places, once the others have been scored.
func (r *Result) listDropped(all []*cases.Case, drop []string) {
	for i, c := range all {
		if slices.Contains(drop, c.Name) {
			r.Cases = slices.Insert(r.Cases, i, CaseResult{Verdict: Skip, Message: "dropped by staff"}.of(c))
		}
	}
}
