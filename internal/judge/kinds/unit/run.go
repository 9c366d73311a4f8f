package unit

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"grader/internal/base/digest"
	"grader/internal/base/memo"
	"grader/internal/base/text"
	"grader/internal/build/program"
	"grader/internal/judge/jury"
	"grader/internal/judge/unittest"
	"grader/internal/sandbox"
)

// suiteOutcomes holds a player's outcome on each test, for each suite that it has run.
type suiteOutcomes struct {
	memo.Map[map[string]jury.Outcome]
}

// Run runs the whole suite for the first case that asks, so a verdict depends neither on which cases are asked for nor on
// their order. A process has the limits of one test, and a test answers for its end only if it ran there alone.
func (kind) Run(ctx context.Context, j *jury.Jury, p *jury.Player, t *jury.Test, options jury.RunOptions) (jury.Outcome, error) {
	c, err := driverCommand(p, t)
	if err != nil {
		return jury.Outcome{}, err
	}
	suite := t.Call.Build.Suite
	c.Alone = options.Alone
	r := &suiteRun{pool: j.Pool(), suite: suite, command: c, limits: p.Limits, outcomes: map[string]jury.Outcome{}}
	if options.Alone || len(t.Call.Collect) > 0 {
		err = r.run(ctx, []string{t.Call.Test})
		return r.outcomes[t.Call.Test], err
	}
	given, err := jury.ContentKey(t.Call.Given)
	if err != nil {
		return jury.Outcome{}, err
	}
	var tests any = suite.Tests
	if suite.Sum() != "" {
		tests = suite.Sum()
	}
	key := digest.Of(tests, given, c.Read, c.Env, c.Limits)
	outcomes, err := jury.Kept[suiteOutcomes](&p.State).Get(ctx, key, func() (map[string]jury.Outcome, error) {
		return r.outcomes, r.run(ctx, suite.Tests)
	})
	return outcomes[t.Call.Test], err
}

func driverCommand(p *jury.Player, t *jury.Test) (sandbox.Command, error) {
	c, err := p.CommandFor(t.Call)
	startup := t.Call.Build.Suite.Framework().Startup
	c.Reply, c.Traced = true, c.Traced || p.Plan().RestartsCalls()
	if c.Server != nil && c.Server.Unsure { // to check a pass would take the whole suite again
		c.Server = nil
	}
	c.Env = append(slices.Clip(c.Env), fmt.Sprint("GRADER_TIME_LIMIT=", c.Limits.CPU.Seconds())) // so a driver can interrupt one test
	c.Limits.CPU, c.Limits.Wall = c.Limits.CPU+startup, c.Limits.Wall+2*startup
	return c, err
}

// keptOutput is more than a report shows.
const keptOutput = 64 << 10

// suiteRun runs some tests in as few processes as their behaviour allows.
type suiteRun struct {
	pool     *sandbox.Pool
	suite    *unittest.Suite
	command  sandbox.Command
	limits   sandbox.Limits // of one test
	outcomes map[string]jury.Outcome
}

// run runs the tests, and then again if some passed with a student's name in place of a built-in: they may pass with either.
func (r *suiteRun) run(ctx context.Context, tests []string) error {
	shadowed := func(id string) bool {
		end := endOf(r.outcomes[id])
		return end.Status == unittest.Passed && slices.ContainsFunc(end.Tricks, unittest.Trick.IsShadow)
	}
	if err := r.all(ctx, tests); err != nil || !slices.ContainsFunc(tests, shadowed) {
		return err
	}
	again := *r
	again.command.Env, again.outcomes = append(slices.Clip(r.command.Env), unittest.NoShadows), map[string]jury.Outcome{}
	err := again.all(ctx, tests)
	for id, o := range r.outcomes {
		if endOf(again.outcomes[id]).Status == unittest.Passed {
			end := endOf(o)
			end.Tricks = slices.DeleteFunc(end.Tricks, unittest.Trick.IsShadow)
			o.Own = end
			r.outcomes[id] = o
		}
	}
	return err
}

func (r *suiteRun) all(ctx context.Context, tests []string) error {
	for pending := slices.Clone(tests); len(pending) > 0; {
		if err := r.process(ctx, pending); err != nil {
			return err
		}
		pending = slices.DeleteFunc(pending, func(id string) bool { _, known := r.outcomes[id]; return known })
	}
	return nil
}

// process settles at least one of the tests.
func (r *suiteRun) process(ctx context.Context, tests []string) error {
	usage, reply, err := r.ask(ctx, tests)
	if err != nil {
		return err
	}
	if reply.Missing {
		return program.MissingFramework(r.suite.Library())
	}
	if difference := r.suite.Difference(tests, reply); difference != "" {
		return &jury.Error{Log: difference, Summary: "the framework's tests are not those that the source of " +
			text.OneLine(r.suite.File.Path) + " shows; give the problem a solution that passes them, by which they are then listed"}
	}
	printed := usage.Stdout
	usage.Reply, usage.Stdout = nil, nil
	begun := slices.DeleteFunc(slices.Clone(tests), func(id string) bool { return reply.Begun[id] == nil })
	ended := slices.DeleteFunc(slices.Clone(begun), func(id string) bool { return !reply.Begun[id].Ended })
	// These limits are noticed late, so any test of the process may have passed one.
	late := slices.Contains([]sandbox.Stop{sandbox.MemoryLimit, sandbox.OutputLimit, sandbox.ScratchLimit, sandbox.TaskLimit}, usage.Stop)
	classes := unittest.ByClass(tests)
	switch {
	case len(begun) == 0 && reply.Unready == nil && len(classes) > 1: // the set-up of one class may have ended the process
		for _, class := range classes {
			if err := r.all(ctx, class); err != nil {
				return err
			}
		}
	case len(begun) == 0:
		for _, id := range tests {
			r.outcomes[id] = jury.Outcome{Usage: usage}
			if reply.Unready != nil && usage.Stop == sandbox.NotStopped {
				r.settle(id, usage, *reply.Unready)
			}
		}
	case len(ended) > 0 && !late:
		for _, id := range ended {
			r.settle(id, usage, *reply.Begun[id])
		}
	case len(begun) == 1:
		r.outcomes[begun[0]] = jury.Outcome{Usage: usage, Own: unitEnd{begun: true}}
	default:
		for _, id := range begun {
			if err := r.process(ctx, []string{id}); err != nil {
				return err
			}
		}
		return nil
	}
	for _, id := range begun {
		if o, settled := r.outcomes[id]; settled && (endOf(o).Status != unittest.Passed || !o.OK()) {
			own := unittest.Printed(printed, id)
			o.Stdout = slices.Clone(own[:min(len(own), keptOutput)])
			r.outcomes[id] = o
		}
	}
	return nil
}

// ask tries a warm runtime first. That run is traced, which saves a failing suite a third run to learn what it was refused.
func (r *suiteRun) ask(ctx context.Context, tests []string) (sandbox.Usage, unittest.Reply, error) {
	request, c := unittest.NewRequest(tests), r.command
	c.Files = []sandbox.Input{{Data: request.Bytes()}}
	traced := c
	traced.Traced = true
	warm, served, err := r.pool.Serve(ctx, traced)
	reply := request.Read(warm.Reply)
	if err != nil || served && (c.Traced || warm.Lack == 0) && r.passesAll(tests, reply) {
		return warm, reply, err
	}
	c.Server, r.command.Server = nil, nil
	usage, err := r.pool.Run(ctx, c)
	usage.Traced = c.Traced || served && warm.Lack == 0
	return usage, request.Read(usage.Reply), err
}

// passesAll reports the only outcome of a warm runtime that counts. Points are lost, or held, only in a new process.
func (r *suiteRun) passesAll(tests []string, reply unittest.Reply) bool {
	return !slices.ContainsFunc(tests, func(id string) bool {
		report := reply.Begun[id]
		if report == nil || !report.Ended || report.Status != unittest.Passed || report.CPU > r.limits.CPU/3 {
			return true
		}
		return len(report.Tricks) > 0 || report.Credit != nil && *report.Credit < 1
	})
}

// settle records a test that came to its end, whatever became of its process later.
func (r *suiteRun) settle(id string, process sandbox.Usage, report unittest.Report) {
	usage := sandbox.Usage{CPU: report.CPU, Wall: report.CPU, Memory: process.Memory, Shared: process.Shared, Warm: process.Warm,
		Lack: process.Lack, Traced: process.Traced, Collected: process.Collected, Stderr: sandbox.Ends{Head: []byte(report.Trace)}}
	switch {
	case report.CPU > r.limits.CPU, report.Status == unittest.TimedOut: // so it is confirmed alone
		usage.Stop = sandbox.CPULimit
	case report.Status == unittest.Starved:
		usage.Stop = sandbox.Starved
	}
	r.outcomes[id] = jury.Outcome{Usage: usage, Own: unitEnd{report, true}}
}

// unitEnd is the driver's side of an outcome.
type unitEnd struct {
	unittest.Report
	begun bool
}

func (k kind) Evaluate(ctx context.Context, j *jury.Jury, t *jury.Test, o jury.Outcome) (jury.Ruling, error) {
	end, ruling := endOf(o), jury.Ruling{Verdict: jury.RE}
	switch {
	case end.Ended && end.Status == unittest.TimedOut:
		ruling = jury.Ruling{Verdict: jury.TLE, Message: "passed the test's own time limit: " + brief(end.Message)}
	case end.Ended && o.Stop == sandbox.Starved:
		ruling = jury.Ruling{Verdict: jury.JE, Message: "the machine was too busy for the test's own time limit: " + brief(end.Message)}
	case !o.OK():
		if ruling = o.Failed(); !end.begun {
			ruling.Message = "before the test could start: " + ruling.Message
		}
	case !end.begun:
		ruling.Message = "the test did not run: the program ended first, or the framework did not find it"
	case !end.Ended:
		ruling.Message = "the program ended in the middle of the test"
	case end.Status == unittest.Passed:
		ruling = jury.Ruling{Verdict: jury.AC, Credit: end.Credit}
	case end.Status == unittest.Failed:
		ruling = jury.Ruling{Verdict: jury.WA, Credit: end.Credit, Message: cmp.Or(brief(end.Message), "an assertion failed")}
	case end.Status == unittest.Errored && (end.Message == "MemoryError" || strings.Contains(end.Message, "std::bad_alloc")):
		o.OutOfMemory = true
		ruling = o.Failed()
	case end.Status == unittest.Errored:
		ruling.Message = brief(end.Message)
	default:
		ruling = jury.Ruling{Verdict: jury.WA, Message: strings.TrimSuffix("the test was skipped: "+brief(end.Message), ": ")}
	}
	if ruling.Verdict == jury.AC || ruling.Credit != nil && *ruling.Credit > 0 {
		ruling.Hold = k.unearned(ctx, j, t, end.Tricks)
	}
	return ruling, nil
}

func endOf(o jury.Outcome) unitEnd {
	end, _ := o.Own.(unitEnd) // there is none if the test did not begin
	return end
}

// unearned says why a test's points may come from a trick, or returns "". What a solution does too is no trick.
func (k kind) unearned(ctx context.Context, j *jury.Jury, t *jury.Test, tricks []unittest.Trick) string {
	if len(tricks) == 0 {
		return ""
	}
	tricks = slices.Clone(tricks)
	for p := range j.SolutionPlayers(ctx, t.Call.Build) {
		own, _ := k.Run(ctx, j, p, t, jury.RunOptions{}) // one that cannot run shows nothing
		tricks = slices.DeleteFunc(tricks, func(d unittest.Trick) bool {
			return slices.ContainsFunc(endOf(own).Tricks, func(shared unittest.Trick) bool { return shared.Kind == d.Kind })
		})
		if len(tricks) == 0 {
			return ""
		}
	}
	return brief(tricks[0].Reason)
}

// brief fits a framework's message on one line. The trace has all of it.
func brief(s string) string {
	return text.Visible(text.Clip(strings.Join(strings.Fields(s), " "), 300))
}
