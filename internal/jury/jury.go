// Package jury builds and calls a problem's own programs: reference, generator,
// validators, checkers and interactor. Their failures are ours, never a student's.
package jury

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"grader/internal/digest"
	"grader/internal/memo"
	"grader/internal/program"
	"grader/internal/sandbox"
	"grader/internal/submission"
	"grader/internal/text"
	"grader/internal/version"
	"grader/problems"
)

// Jury calls one problem's programs. It builds each when it is first needed, and is safe for concurrent use.
type Jury struct {
	host    *program.Host
	problem *problems.Problem
	limits  sandbox.Limits

	// Memo keeps what these programs gave, for later runs.
	Memo *memo.Disk
	// TimeLimit is the limit of a problem that derives it from its accepted submissions.
	TimeLimit memo.Once[time.Duration]

	plans    memo.Map[*program.Plan]
	programs memo.Map[*program.Program]
	settings memo.Once[program.Settings]
}

// New returns the jury of a problem.
func New(host *program.Host, p *problems.Problem) *Jury {
	// A reference may be slower than a submission, and a generator may print more.
	cpu := min(max(10*p.Limits.Time, 10*time.Second), max(p.Limits.Time, time.Minute))
	return &Jury{host: host, problem: p,
		limits: sandbox.Limits{CPU: cpu, Wall: cpu + time.Second, Memory: max(p.Limits.Memory, 2<<30), Output: max(p.Limits.Output, 512<<20)},
		Memo:   &memo.Disk{Dir: filepath.Join(host.CacheDir, "answers"), Limit: 1 << 30}}
}

// Error is the failure of one of a problem's programs.
type Error struct {
	Summary string // safe to show to a student
	Log     string // for staff: it may quote the program's source
}

func (e *Error) Error() string {
	if e.Log == "" {
		return e.Summary
	}
	return e.Summary + "\n" + e.Log
}

// role is a program in its job.
type role struct {
	title string
	problems.Program
}

func (r role) String() string {
	return fmt.Sprintf("the %s %s", r.title, text.OneLine(cmp.Or(r.Path, "builtin:"+r.Builtin)))
}

func (r role) failed(what string, log []byte) error {
	return &Error{Summary: fmt.Sprintf("%s failed: %s", r, what), Log: message(log)}
}

// Settings are the problem's rules for building submissions.
func (j *Jury) Settings(ctx context.Context) (program.Settings, error) {
	return j.settings.Get(ctx, func() (program.Settings, error) { return readSettings(j.problem) })
}

func (j *Jury) plan(ctx context.Context, r role) (*program.Plan, error) {
	return j.plans.Get(ctx, r.title+":"+r.Path, func() (*program.Plan, error) {
		source, err := submission.ReadProgram(j.problem.FS, r.Path)
		if err != nil {
			return nil, r.failed(err.Error(), nil)
		}
		var settings program.Settings
		if r.title == referenceTitle { // like a submission, it may be a bare function
			if settings, err = j.Settings(ctx); err != nil {
				return nil, err
			}
			settings.Allow = nil
		}
		plans, err := j.host.Plan(ctx, source, settings)
		if err != nil {
			return nil, r.failed(err.Error(), nil)
		}
		return plans[0], nil
	})
}

func (j *Jury) build(ctx context.Context, r role) (*program.Program, error) {
	return j.programs.Get(ctx, r.title+":"+r.Path, func() (*program.Program, error) {
		plan, err := j.plan(ctx, r)
		if err != nil {
			return nil, err
		}
		built, err := j.host.Build(ctx, plan)
		if refused := new(program.CompileError); errors.As(err, &refused) {
			return nil, r.failed("it does not compile", []byte(refused.Log))
		}
		if err != nil {
			return nil, fmt.Errorf("building %s: %w", r, err)
		}
		return built, nil
	})
}

// key covers all that decides what a program does here.
func (j *Jury) key(ctx context.Context, r role) (string, error) {
	if r.Builtin != "" {
		return digest.Of(r.Program, version.Version), nil
	}
	plan, err := j.plan(ctx, r)
	if err != nil {
		return "", err
	}
	return digest.Of(plan.Key, r.Protocol, r.Args), nil
}

func (j *Jury) command(ctx context.Context, r role, args ...string) (sandbox.Command, error) {
	built, err := j.build(ctx, r)
	if err != nil {
		return sandbox.Command{}, err
	}
	return built.Command(j.limits, args...), nil
}

// run runs a program to its end. Falling over is an error; the exit status is the caller's to read.
func (j *Jury) run(ctx context.Context, r role, c sandbox.Command) (sandbox.Usage, error) {
	usage, err := j.host.Pool.Run(ctx, c)
	if err != nil {
		return usage, fmt.Errorf("running %s: %w", r, err)
	}
	if fellOver(usage) {
		return usage, j.crashed(r, usage)
	}
	return usage, nil
}

// fellOver reports an end whose exit status means nothing. Python and Java exit 0 after
// an exception in a thread, which is where a program with deep recursion does its work.
func fellOver(usage sandbox.Usage) bool {
	if usage.OK() {
		_, died := lineAfter(string(usage.Stderr.Text()), "Exception in thread ")
		return died
	}
	return usage.Stop != sandbox.NotStopped || usage.Signal != 0
}

func (j *Jury) crashed(r role, usage sandbox.Usage) error {
	return r.failed(cmp.Or(usage.Failure(j.limits), "an exception ended one of its threads"), usage.Stderr.Text())
}
