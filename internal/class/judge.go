package class

import (
	"context"
	"errors"
	"fmt"
	"path"
	"sync"

	"grader/cases"
	"grader/internal/base/text"
	"grader/internal/base/version"
	"grader/internal/class/results"
	"grader/internal/explain/hint"
	"grader/internal/judge/jury"
	"grader/internal/submission"
	"grader/runner"
)

// judge judges submissions to one problem.
type judge struct {
	suite   *cases.Suite
	problem results.Problem
	hints   *hint.Finder

	otherBuilds func() []*jury.Build
	noExplain   bool
}

func newJudge(suite *cases.Suite, problem results.Problem, noExplain bool) *judge {
	j := &judge{suite: suite, problem: problem, hints: hint.New(suite), noExplain: noExplain}
	j.otherBuilds = sync.OnceValue(j.findOtherBuilds)
	return j
}

// unjudged is the result of work that is missing or was never run. Missing work scores 0; the rest has no score.
func (j *judge) unjudged(verdict runner.Verdict, message string) *runner.Result {
	result := &runner.Result{Format: runner.ResultFormat, GraderVersion: version.Version,
		Problem: j.problem.Name, ProblemDigest: j.problem.Digest,
		Verdict: verdict, MaxScore: j.problem.MaxScore, Isolation: string(j.suite.Jury.Isolation()), Message: text.Visible(message),
		Hints: []string{}, Groups: []runner.GroupResult{}, Cases: []runner.CaseResult{}}
	if verdict == runner.Missing {
		result.Score = new(0.0)
	}
	return result
}

// failed is SKIP for files that staff must look at, and JE for a failure of ours.
func (j *judge) failed(err error) *runner.Result {
	if _, unusable := errors.AsType[*submission.UnusableError](err); unusable {
		return j.unjudged(runner.Skip, err.Error())
	}
	return j.unjudged(runner.JE, err.Error())
}

// judge also returns the files as they were judged, or as they came if they could not be cleaned.
func (j *judge) judge(ctx context.Context, name string, files []submission.File, t *studentRun,
) (result *runner.Result, cleaned []submission.File) {
	cleaned = files
	defer func() { // one student's odd file must not stop the class
		if cause := recover(); cause != nil {
			result = j.failed(fmt.Errorf("the grader has a bug: %v", cause))
		}
	}()
	if len(files) == 1 {
		name = path.Base(files[0].Path)
	}
	source, err := submission.FromFiles(name, files)
	if err == nil {
		cleaned = source.Files
		result, err = j.judgeOnce(ctx, source, t)
	}
	if err != nil {
		result = j.failed(err)
	}
	result.Submission = text.OneLine(name)
	return result, cleaned
}

// judgeOnce runs only what the store does not know.
// Submissions share outcomes only if the names of their files agree too, as a program can see those.
func (j *judge) judgeOnce(ctx context.Context, source *submission.Source, t *studentRun) (*runner.Result, error) {
	if t.onlyPlan {
		return j.planned(ctx, source), nil
	}
	choice, err := j.suite.Jury.Ways(ctx, source, "", nil)
	if err != nil {
		return nil, err
	}
	record, err := t.outcomes.Hold(ctx, choice.Ways[0].Key)
	if err != nil {
		return nil, err
	}
	release := sync.OnceValue(record.Release)
	defer release()
	result, err := runner.Judge(ctx, j.suite, source, runner.Options{Jobs: t.jobs, Store: record, Choice: choice, NoExplain: j.noExplain,
		Keep: j.problem.Decided(results.Keep), Drop: j.problem.Decided(results.Drop), Progress: func(_, _ int) { t.advance(1) }})
	added := release()
	if err != nil {
		return nil, err
	}
	if added > 0 || result.Verdict == runner.JE {
		t.ran++
	} else {
		t.reused++
	}
	j.hints.Annotate(ctx, result)
	return result, nil
}
