package catches

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"grader/internal/base/digest"
	"grader/internal/base/lists"
	"grader/internal/base/memo"
	"grader/internal/base/text"
	"grader/internal/build/program"
	"grader/internal/judge/jury"
	"grader/internal/judge/unittest"
	"grader/internal/lang/diagnostic"
	"grader/internal/sandbox"
	"grader/internal/submission"
)

const (
	mostFiles  = 20
	timeFactor = 5 // a file of tests has so many times the limit of a case
	repeats    = 2 // a test that fails by chance must not pass for one that catches
)

// failure is how the tests failed on a solution. They can read the solution, and so what they say is only for staff.
type failure struct {
	shown, detail string
	unbuilt       bool
}

// findings is what a student's tests showed of all an entry's solutions.
type findings struct {
	noTests bool
	fault   *failure // on a right solution, so that nothing counts
	caught  []bool
	errs    []error // for each wrong solution
	hold    string
}

// trials holds a player's findings for each entry.
type trials struct{ memo.Map[*findings] }

// Run tries all the entry's solutions for the first case that asks, as tests that fail on any right one catch nothing.
func (kind) Run(ctx context.Context, j *jury.Jury, p *jury.Player, t *jury.Test, _ jury.RunOptions) (jury.Outcome, error) {
	own := testOf(t.Call.Own)
	given, err := jury.ContentKey(t.Call.Given)
	if err != nil {
		return jury.Outcome{}, err
	}
	found, err := jury.Kept[trials](&p.State).Get(ctx, digest.Of(own.Entry, given), func() (*findings, error) {
		tr := trial{Jury: j, entry: own.Entry, given: t.Call.Given, suites: own.Entry.suites(handedIn(p.Plan()))}
		return tr.all(ctx)
	})
	if err != nil {
		return jury.Outcome{}, err
	}
	return jury.Outcome{Own: found}, found.errs[own.Index]
}

func (kind) Evaluate(_ context.Context, _ *jury.Jury, t *jury.Test, o jury.Outcome) (jury.Ruling, error) {
	own, found := testOf(t.Call.Own), o.Own.(*findings)
	switch {
	case found.noTests:
		return jury.Ruling{Verdict: jury.WA, Message: "no tests were found in the submission", NothingToTest: true}, nil
	case found.fault != nil:
		return jury.Ruling{Verdict: jury.WA, Message: found.fault.shown, StaffMessage: text.Visible(found.fault.detail)}, nil
	case !found.caught[own.Index]:
		return jury.Ruling{Verdict: jury.WA, Message: "the tests do not catch this wrong solution", StaffMessage: "it is " + own.wrong().path}, nil
	}
	return jury.Ruling{Verdict: jury.AC, Hold: found.hold}, nil
}

// trial is one student's tests against one entry.
type trial struct {
	*jury.Jury
	*entry
	given  []jury.File
	suites []*unittest.Suite
}

func (tr *trial) all(ctx context.Context) (*findings, error) {
	found := &findings{caught: make([]bool, len(tr.wrong)), errs: make([]error, len(tr.wrong))}
	if len(tr.suites) > mostFiles {
		return nil, &jury.Error{Summary: fmt.Sprintf("the submission has %d files of tests, and at most %d are run", len(tr.suites), mostFiles)}
	}
	ran, fault, err := tr.on(ctx, tr.right.source)
	if found.fault, found.noTests = fault, ran == 0 && fault == nil; err != nil || fault != nil || ran == 0 {
		return found, err
	}
	for i, wrong := range tr.wrong {
		found.caught[i], found.fault, found.errs[i] = tr.catch(ctx, wrong)
		if found.fault != nil {
			clear(found.errs)
			break
		}
	}
	if word := readsStructure(tr.suites); word != "" {
		found.hold = "the tests use " + word + ", and so may tell solutions apart by their code"
	}
	return found, ctx.Err()
}

// catch reports whether the tests fail each time on a wrong solution, and pass each time on the right one that looks like it.
func (tr *trial) catch(ctx context.Context, wrong solution) (caught bool, fault *failure, err error) {
	bad, good := disguised(wrong.source, tr.right.source), disguised(tr.right.source, wrong.source)
	for range repeats {
		_, failed, err := tr.on(ctx, bad)
		if err != nil || failed == nil {
			return false, nil, err
		} else if failed.unbuilt {
			return false, nil, &jury.Error{Summary: "the tests compile with the right solution, and not with a wrong one",
				Log: wrong.path + "\n" + failed.detail}
		}
		if _, fault, err = tr.on(ctx, good); err != nil {
			return false, nil, err
		} else if fault != nil {
			fault.shown += "; it passed on another that behaves alike, so it depends on chance or on the solution's text"
			return false, fault, nil
		}
	}
	return true, nil, nil
}

// on runs each file of tests on a solution, up to the first that fails.
func (tr *trial) on(ctx context.Context, source *submission.Source) (ran int, failed *failure, err error) {
	for _, suite := range tr.suites {
		plans, err := tr.Plan(ctx, source, "", &jury.Build{Suite: suite})
		if _, otherLanguage := errors.AsType[*submission.UnusableError](err); otherLanguage {
			continue
		} else if err != nil {
			return 0, nil, err
		}
		p, err := tr.Build(ctx, plans[0])
		if refused, ok := errors.AsType[*program.CompileError](err); ok {
			failed, err = uncompiled(suite, source, refused.Log)
			return ran, failed, err
		} else if err != nil {
			return 0, nil, err
		}
		count, failed, err := tr.run(ctx, p, suite, source)
		if ran += count; failed != nil || err != nil {
			return ran, failed, err
		}
	}
	return ran, nil, nil
}

func uncompiled(suite *unittest.Suite, source *submission.Source, log string) (*failure, error) {
	failed := &failure{shown: text.OneLine(suite.File.Path) + " does not compile with a right solution", detail: log, unbuilt: true}
	at, _ := diagnostic.FirstCause(log)
	isThere := func(f submission.File) bool { return path.Base(f.Path) == path.Base(at.File) }
	if isThere(suite.File) {
		failed.shown += fmt.Sprintf("; the first error is on line %d", at.Line)
	} else if slices.ContainsFunc(source.Files, isThere) {
		return nil, &jury.Error{Summary: "one of the problem's solutions does not compile with the tests", Log: log}
	}
	return failed, nil
}

func (tr *trial) run(ctx context.Context, p *jury.Player, suite *unittest.Suite, source *submission.Source) (int, *failure, error) {
	c, err := p.CommandFor(jury.Call{Given: tr.given})
	if err != nil {
		return 0, nil, err
	}
	request, startup := unittest.NewRequest(nil), suite.Framework().Startup
	c.Server, c.Reply, c.Files = nil, true, []sandbox.Input{{Data: request.Bytes()}} // a warm runtime would remember earlier runs
	c.Limits.CPU, c.Limits.Wall = timeFactor*c.Limits.CPU+startup, timeFactor*c.Limits.Wall+2*startup
	usage, err := tr.Pool().Run(ctx, c)
	if err != nil {
		return 0, nil, err
	}
	reply := request.Read(usage.Reply)
	if reply.Missing {
		return 0, nil, program.MissingFramework(suite.Library())
	}
	starved := func(id string) bool { return reply.Begun[id].Status == unittest.Starved }
	if usage.Stop == sandbox.Starved || slices.ContainsFunc(reply.Order, starved) {
		return 0, nil, errors.New("the machine was too busy to run the tests in time")
	}
	failed := judged(suite, reply, usage, c.Limits)
	if failed == nil {
		return len(lists.Filter(reply.Order, func(id string) bool { return reply.Begun[id].Status == unittest.Passed })), nil, nil
	}
	lacked := diagnostic.MissingLibrary(failed.detail)
	needsIt := func(f submission.File) bool {
		return slices.Contains(unittest.ImportsOf(unittest.LanguageOf(f.Path), string(f.Data)), lacked)
	}
	if lacked != "" && slices.ContainsFunc(source.Files, needsIt) {
		return 0, nil, &jury.Error{Summary: "the problem's solution needs " + text.OneLine(lacked) + ", which this machine lacks"}
	}
	return 0, failed, p.HostFault(c, usage)
}

// judged returns nil when no test failed, and the run came to their end.
func judged(suite *unittest.Suite, reply unittest.Reply, usage sandbox.Usage, limits sandbox.Limits) *failure {
	file, stderr := text.OneLine(suite.File.Path), string(usage.Stderr.Text())
	for _, id := range reply.Order {
		report := reply.Begun[id]
		if !report.Ended || report.Status != unittest.Passed && report.Status != unittest.Skipped {
			return &failure{shown: shownName(suite, id) + " in " + file + " fails on a right solution",
				detail: strings.TrimSpace(id + ": " + report.Message + "\n" + report.Trace + "\n" + stderr)}
		}
	}
	switch {
	case reply.Unready != nil:
		return &failure{shown: file + " cannot be loaded with a right solution", detail: reply.Unready.Message + "\n" + reply.Unready.Trace}
	case usage.Stop != sandbox.NotStopped, usage.Signal != 0, len(reply.Order) == 0 && !usage.OK() && stderr != "":
		return &failure{shown: file + " does not run to its end on a right solution", detail: usage.Failure(limits) + "\n" + stderr}
	}
	return nil
}

// shownName is a part of a test's id that the student wrote. The rest could have been made from the solution's source.
func shownName(suite *unittest.Suite, id string) string {
	id, _, _ = strings.Cut(id, "[")
	last := strings.TrimSpace(id[strings.LastIndexAny(id, ".:>/")+1:])
	if last == "" || !strings.Contains(string(suite.File.Data), last) {
		return "a test"
	}
	return text.OneLine(text.Clip(last, 100))
}
