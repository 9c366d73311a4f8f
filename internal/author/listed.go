package author

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"grader/cases"
	"grader/internal/base/parallel"
	"grader/internal/base/text"
	"grader/internal/build/program"
	"grader/internal/judge/giveup"
	"grader/internal/lang/diagnostic"
	"grader/internal/sandbox"
	"grader/internal/submission"
	"grader/problems"
	"grader/runner"
)

// enoughTimeouts is how many timeouts a submission gets once its outcome is clear.
const enoughTimeouts = 2

// Catches tries a problem's wrong submissions on the named cases. Only CaughtBy means
// anything for so few cases, and Message when the Status is Skipped or Broken.
func Catches(ctx context.Context, suite *cases.Suite, names []string) ([]Listed, error) {
	list := slices.DeleteFunc(slices.Clone(suite.Cases()), func(c *cases.Case) bool { return !slices.Contains(names, c.Name) })
	wrong := slices.DeleteFunc(slices.Clone(suite.Problem.Submissions), func(s problems.Submission) bool {
		return slices.Contains(s.Expect, string(runner.AC)) || slices.Contains(s.Expect, string(runner.CE))
	})
	return tryListed(ctx, suite, wrong, list, false, func() {}), ctx.Err()
}

func (v *verifier) submissions(ctx context.Context, full bool) {
	listed := v.Problem.Submissions
	if len(listed) == 0 {
		v.report.skip("submissions", "none are listed, so nothing shows that the cases catch mistakes")
		return
	}
	if len(v.usable) == 0 {
		v.report.skip("submissions", "no case can be run")
		return
	}
	if err := runner.SettleLimits(ctx, v.Suite); err != nil {
		v.report.note(Check{Name: "submissions", Status: Broken, Summary: text.Visible(err.Error())})
		return
	}
	v.report.Submissions = tryListed(ctx, v.Suite, listed, v.usable, full, v.step)
	check := Check{Name: "submissions", Status: OK}
	counts := map[Status]int{}
	for _, t := range v.report.Submissions {
		counts[t.Status]++
		check.Status = Worst(check.Status, t.Status)
	}
	check.Summary = fmt.Sprintf("%d of %d as expected", counts[OK], len(listed))
	if counts[Skipped] > 0 {
		check.Status, check.Summary = Worst(check.Status, Warning), fmt.Sprintf("%s, %d skipped", check.Summary, counts[Skipped])
	}
	v.report.note(check)
}

// tryListed builds submissions side by side, and then runs them one after another.
// Limits are suggested from their figures, so each case takes a new process.
func tryListed(ctx context.Context, suite *cases.Suite, listed []problems.Submission, list []*cases.Case, full bool, step func()) []Listed {
	all, ready := make([]Listed, len(listed)), make([]*runner.Submission, len(listed))
	parallel.Each(ctx, suite.Jury.Jobs(), len(listed), func(i int) {
		s := listed[i]
		all[i] = Listed{Path: text.OneLine(s.Path), Expect: s.Expect, Permit: s.Permit, Status: OK,
			Verdicts: map[runner.Verdict]int{}, CaughtBy: []string{}}
		var err error
		if ready[i], all[i].Language, err = prepare(ctx, suite, s); err != nil {
			ready[i] = nil
			all[i].didNotStart(err)
		}
	})
	for i, submission := range ready {
		if submission != nil {
			all[i].run(sandbox.Cold(ctx), suite, submission, list, full)
		}
		all[i].Message = text.Visible(all[i].Message)
		step()
	}
	return all
}

func prepare(ctx context.Context, suite *cases.Suite, listed problems.Submission) (*runner.Submission, string, error) {
	source, err := submission.ReadFS(suite.Problem.FS, listed.Path)
	if err != nil {
		return nil, "", err
	}
	plans, err := suite.Jury.Plan(ctx, source, listed.Language, nil)
	if err != nil {
		return nil, "", err
	}
	submission, err := runner.Prepare(ctx, suite, source, runner.Options{Language: listed.Language})
	return submission, plans[0].Language, err
}

func (t *Listed) didNotStart(err error) {
	t.Status, t.Message = Broken, err.Error()
	if refused, ok := errors.AsType[*program.CompileError](err); ok {
		t.Verdicts[runner.CE] = 1
		t.Status, t.Message = OK, ""
		if !slices.Contains(t.Expect, string(runner.CE)) {
			t.Status, t.Message = Failed, t.expected()+", but it does not compile\n"+strings.TrimSpace(refused.Log)
		}
		t.checkLibraries(refused.Log)
	} else if unusable, ok := errors.AsType[*submission.UnusableError](err); ok {
		t.Status = Failed
		if unusable.UnknownLanguage {
			t.Status = Skipped
		}
	}
}

// checkLibraries fails a submission that lacks a library, even if that gave it the verdict that it expects.
func (t *Listed) checkLibraries(log string) {
	if name := diagnostic.MissingLibrary(log); name != "" && t.Status != Broken {
		t.Status, t.Message = Failed, "it needs "+name+", which this machine lacks; install it, or add the file"
	}
}

func (t *Listed) expected() string { return "expected " + strings.Join(t.Expect, " or ") }

func (t *Listed) expects(verdict runner.Verdict) bool {
	return slices.Contains(t.Expect, string(verdict))
}

func (t *Listed) permits(verdict runner.Verdict) bool {
	return verdict == runner.AC || t.expects(verdict) || slices.Contains(t.Permit, string(verdict))
}

func (t *Listed) run(ctx context.Context, suite *cases.Suite, submission *runner.Submission, list []*cases.Case, full bool) {
	results := make([]runner.CaseResult, len(list))
	var mu sync.Mutex
	var inOrder giveup.Timeouts
	timeouts, decided := 0, false
	parallel.Each(ctx, suite.Jury.Jobs(), len(list), func(i int) {
		mu.Lock()
		enough := !full && decided && timeouts >= enoughTimeouts
		mu.Unlock()
		if enough || inOrder.GivenUp(list[i].Group, i) {
			return
		}
		r := submission.Try(ctx, list[i])
		mu.Lock()
		defer mu.Unlock()
		results[i] = r
		inOrder.Set(list[i].Group, i, r.Verdict == runner.TLE)
		if r.Verdict == runner.TLE {
			timeouts++
		}
		// Where a group can be given up, a verdict other than TLE may not stand, so it decides nothing.
		stands := list[i].Group.GiveUpAfter == 0 || r.Verdict == runner.TLE
		failsAsExpected := r.Verdict != runner.AC && t.expects(r.Verdict)
		decided = decided || stands && (failsAsExpected || !t.permits(r.Verdict))
	})
	for i, c := range list {
		if inOrder.GivenUp(c.Group, i) { // it may have run beside the last timeout
			results[i] = runner.CaseResult{}
		}
	}
	t.conclude(results)
	if p := suite.Problem; t.Status == Failed && len(t.CaughtBy) == 0 && t.expects(runner.TLE) {
		t.Message += ", or lower the time limit of " + seconds(float64(suite.Jury.Limits(t.Language).Time.Milliseconds()))
		if p.DeriveTime != nil {
			t.Message += ", which is derived from the slowest accepted submission here"
		}
	}
}

func (t *Listed) conclude(results []runner.CaseResult) {
	met := false
	for _, r := range results {
		t.Verdicts[cmp.Or(r.Verdict, runner.Skip)]++
		t.CPUMillis, t.MemoryKiB = max(t.CPUMillis, r.CPUMillis), max(t.MemoryKiB, r.MemoryKiB)
		met = met || t.expects(r.Verdict)
		switch {
		case r.Verdict == "", r.Verdict == runner.AC:
			continue
		case r.Verdict == runner.JE, r.Hold != "":
			if t.Status != Broken {
				message := fmt.Sprintf("judge error on %s: %s\n%s", r.Name, cmp.Or(r.Hold, r.Message), r.StaffMessage)
				t.Status, t.Message = Broken, strings.TrimSpace(message)
			}
			continue
		case !t.permits(r.Verdict) && t.Status == OK:
			t.Status, t.Message = Failed, fmt.Sprintf("%s, but got %s on %s: %s", t.expected(), r.Verdict, r.Name, r.Message)
		}
		if r.Verdict == runner.RE && r.Detail != nil {
			t.checkLibraries(r.Detail.Stderr)
		}
		isEnding := r.StaffMessage == cases.NewlineCure || r.StaffMessage == cases.NoNewlineCure
		if isEnding && t.Status == Failed && !strings.Contains(t.Message, r.StaffMessage) {
			t.Message += "\n" + r.StaffMessage
		}
		t.CaughtBy = append(t.CaughtBy, r.Name)
	}
	switch {
	case met || t.Status != OK:
	case len(t.CaughtBy) == 0:
		t.Status, t.Message = Failed, t.expected()+", but it passes every case; add one that catches it"
	default:
		t.Status, t.Message = Failed, t.expected()+", which no case gave"
	}
}
