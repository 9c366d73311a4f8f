// Package stress searches generated and tweaked inputs for ones on which submissions fail, and makes them few and small.
package stress

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"grader/cases"
	"grader/internal/base/parallel"
	"grader/internal/base/text"
	"grader/internal/build/program"
	"grader/internal/explain/hint"
	"grader/internal/explain/tweak"
	"grader/internal/judge/jury"
	"grader/internal/submission"
	"grader/problems"
	"grader/runner"
)

// Options adjust a search.
type Options struct {
	Seed       int64
	Time       time.Duration // for the search
	TimeEach   time.Duration // for each submission searched, when that comes to more
	ShrinkTime time.Duration // for each finding
	// Args are lists of generator arguments. Without any, the problem's own lists are used and varied.
	Args     [][]string
	Language string
	// Class leaves out the submissions that the suite already catches.
	Class bool
	// Progress announces a stage of the work.
	Progress func(stage, unit string) (update func(done, total int), finish func())
}

// Entrant is a submission. Read is called once.
type Entrant struct {
	Name string
	Read func() (*submission.Source, error)
}

// Check says what a problem lacks for a search.
func Check(ctx context.Context, suite *cases.Suite, options Options) error {
	fit := tweak.Models(suite)
	needsReference := func(model *cases.Case) bool {
		c := model.WithInput(nil)
		return suite.HasAnswer(cases.Trial(c)) || slices.ContainsFunc(c.Writes, problems.Written.ByReference)
	}
	examples, err := tweak.Examples(ctx, suite) // a fault here is the search's to report
	switch p := suite.Problem; {
	case p.Generator == nil && len(options.Args) > 0:
		return fmt.Errorf("%s has no generator to take --args", p.Name)
	case p.Generator == nil && len(examples) == 0 && err == nil:
		return fmt.Errorf("%s has no generator, and no case with a short input or a call, and a whole answer, to tweak; "+
			"add one, or name a program that prints an input with generator: in problem.yaml", p.Name)
	case len(fit) == 0:
		return fmt.Errorf("every case of %s has a contains or a regex, which the reference cannot give for a new input; "+
			"add a case whose answer is all that the reference prints", p.Name)
	case p.Reference == nil && slices.ContainsFunc(fit, needsReference):
		return fmt.Errorf("%s has no reference, so nothing can answer a new input; "+
			"name a right solution with reference: in problem.yaml, or give stress one with --reference", p.Name)
	}
	return nil
}

// session is one search.
type session struct {
	Options
	suite     *cases.Suite
	jobs      int
	inputs    *inputs
	generated int // by the generator, repeats included
	different map[string]bool
	voters    []*runner.Submission
	outvoted  []*input
	subjects  []*subject
	report    *Report
}

// subject is a submission under test.
type subject struct {
	*Submission
	program  *runner.Submission
	onSuite  []runner.CaseResult
	spent    time.Duration // in the search
	failed   *input        // the first that it failed
	outcomes map[*input]runner.CaseResult
}

// Run searches. An error is a failure of the problem's own programs, the context's,
// or a submission with nothing to grade outside a class.
func Run(ctx context.Context, suite *cases.Suite, entrants []Entrant, options Options) (*Report, error) {
	if options.Progress == nil {
		options.Progress = func(string, string) (func(int, int), func()) { return func(int, int) {}, func() {} }
	}
	s := &session{Options: options, suite: suite, different: map[string]bool{}, jobs: suite.Jury.Jobs(), report: &Report{Format: reportFormat,
		Problem: suite.Problem.Name, Seed: options.Seed, Class: options.Class, Findings: []*Finding{}, Warnings: []string{}}}
	if err := s.admit(ctx, entrants); err != nil {
		return nil, err
	}
	s.chooseVoters(ctx)
	_, finish := s.Progress("searching", "")
	start := time.Now()
	err := s.search(ctx, s.with(Passed))
	s.report.Seconds = time.Since(start).Round(time.Millisecond).Seconds()
	finish()
	if err != nil {
		return nil, err
	}
	_, finish = s.Progress("shrinking", "")
	defer finish()
	s.explain(ctx)
	s.addWarnings()
	return s.report, ctx.Err()
}

func (s *session) addWarnings() {
	name := s.suite.Problem.Name
	if s.generated >= 20 && s.generated > 10*len(s.different) && len(s.with(Passed)) > 0 && len(s.with(Failed)) == 0 {
		s.warn("the generator gave only %s in %d calls; does it use its last argument, the seed?",
			text.Count(len(s.different), "different input"), s.generated)
	}
	if err := s.inputs.tweakFault(); err != nil {
		s.warn("%v", err)
	}
	if len(s.outvoted) > 0 {
		shortest := slices.MinFunc(s.outvoted, func(a, b *input) int { return len(a.data) - len(b.data) })
		s.warn("passed over %s on which most accepted programs differ from the reference, such as %.200q; "+
			"if that is legal, either they are wrong or the reference is", text.Count(len(s.outvoted), "input"), shortest.data)
	}
	switch {
	case s.inputs.validated():
	case s.inputs.reach == tweak.Usual && len(s.inputs.calls) == 0:
		s.warn("%s has no validator, so tweaks kept to the signs, ranges and orders of its own inputs; "+
			"to go further, add a validator, or a case with a zero, a negative number or an empty list", name)
	case len(s.report.Findings) > 0:
		s.warn("%s has no validator, so nothing confirms that an input is legal", name)
	}
}

func (s *session) warn(format string, args ...any) {
	s.report.Warnings = append(s.report.Warnings, fmt.Sprintf(format, args...))
}

func (s *session) with(status Status) []*subject {
	return slices.DeleteFunc(slices.Clone(s.subjects), func(sub *subject) bool { return sub.Status != status })
}

// admit builds the submissions and, when there are several, learns which pass the suite.
func (s *session) admit(ctx context.Context, entrants []Entrant) (err error) {
	update, finish := s.Progress("building", "submissions")
	defer finish()
	if s.inputs, err = newInputs(ctx, s.suite, s.Options); err != nil {
		return err
	}
	for _, entrant := range entrants {
		sub := &subject{Submission: &Submission{Name: text.OneLine(entrant.Name), Status: Passed}}
		s.subjects, s.report.Submissions = append(s.subjects, sub), append(s.report.Submissions, sub.Submission)
	}
	var done atomic.Int64
	faults := make([]error, len(entrants)+1)
	end := parallel.UntilFirst(ctx, s.jobs, len(entrants), func(i int) bool {
		sub := s.subjects[i]
		faults[i] = s.build(ctx, sub, entrants[i])
		if sub.program != nil && (s.Class || len(entrants) > 1) {
			s.screen(ctx, sub)
			if s.Class && sub.FailsCase != "" {
				sub.Status = Caught
			}
			update(int(done.Add(1)), len(entrants))
		}
		return faults[i] != nil
	})
	return errors.Join(ctx.Err(), faults[end])
}

func (s *session) build(ctx context.Context, sub *subject, entrant Entrant) error {
	source, err := entrant.Read()
	var built *runner.Submission
	if err == nil {
		built, err = runner.Prepare(ctx, s.suite, source, runner.Options{Language: s.Language})
		err = built.BlameRefusal(ctx, err)
	}
	refused, uncompiled := errors.AsType[*program.CompileError](err)
	_, unusable := errors.AsType[*submission.UnusableError](err)
	_, ofProblem := errors.AsType[*jury.Error](err)
	switch {
	case err == nil:
		sub.program = built
	case uncompiled:
		sub.Status, sub.Message = Uncompiled, text.Visible(refused.Log)
	case ofProblem || unusable && !s.Class:
		return err
	case unusable:
		sub.Status, sub.Message = Unusable, text.Visible(err.Error())
	default:
		sub.Status, sub.Message = Unjudged, text.Visible(err.Error())
	}
	return nil
}

// screen runs the suite up to the first failure. It goes on past wrong answers where they may earn a hint.
func (s *session) screen(ctx context.Context, sub *subject) {
	list := s.suite.Cases()
	forHint := !s.Class && hint.Offered(s.suite.Problem)
	outcomes := make([]runner.CaseResult, len(list))
	end := parallel.UntilFirst(ctx, s.jobs, len(list), func(i int) bool {
		outcomes[i] = sub.program.TryAndBlame(ctx, list[i])
		return outcomes[i].Verdict != runner.AC && (outcomes[i].Verdict != runner.WA || !forHint)
	})
	sub.onSuite = outcomes[:min(end+1, len(list))]
	switch i := slices.IndexFunc(sub.onSuite, func(c runner.CaseResult) bool { return c.Verdict != runner.AC }); {
	case i < 0:
		sub.PassesSuite = new(true)
	case outcomes[i].Verdict != runner.JE:
		sub.PassesSuite, sub.FailsCase = new(false), outcomes[i].Name
	case sub.Status == Passed:
		sub.unjudged("case "+outcomes[i].Name, &outcomes[i])
	}
}

func (sub *subject) unjudged(where string, outcome *runner.CaseResult) {
	sub.Status, sub.Message = Unjudged, strings.TrimSpace(where+": "+outcome.Message+"\n"+outcome.StaffMessage)
}
