// Package jury puts tests to programs and rules on the outcomes. It also builds and calls a problem's own
// programs: reference, generator, validators, checkers and interactor. Their failures are ours, never a student's.
package jury

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"grader/internal/base/digest"
	"grader/internal/base/memo"
	"grader/internal/base/text"
	"grader/internal/base/version"
	"grader/internal/build/program"
	"grader/internal/sandbox"
	"grader/internal/submission"
	"grader/problems"
)

// Jury is one problem on this machine. It builds each program when it is first needed, and is safe for concurrent use.
type Jury struct {
	State State

	host      *program.Host
	problem   *problems.Problem
	ownLimits sandbox.Limits // of the problem's own programs
	disk      *memo.Disk

	derivation  memo.Once[struct{}]
	derivedTime atomic.Int64

	plans    memo.Map[*program.Plan]
	programs memo.Map[*Player]
	sources  memo.Map[string]
	settings memo.Once[program.Settings]

	planned memo.Map[[]*solution] // by build
	proofs  sync.Map              // from proofKey to *memo.Once[Proof]
}

// New returns the jury of a problem.
func New(host *program.Host, p *problems.Problem) *Jury {
	// A reference may be slower than a submission, and a generator may print more.
	cpu := min(max(10*p.Limits.Time, 10*time.Second), max(p.Limits.Time, time.Minute))
	return &Jury{host: host, problem: p,
		ownLimits: sandbox.Limits{CPU: cpu, Wall: cpu + time.Second, Memory: max(p.Limits.Memory, 2<<30), Output: max(p.Limits.Output, 512<<20)},
		disk:      &memo.Disk{Dir: filepath.Join(host.CacheDir, "answers"), Limit: 1 << 30}}
}

// Close brings what was remembered back under its size.
func (j *Jury) Close() { j.disk.Trim() }

// Problem is the one that the jury is for.
func (j *Jury) Problem() *problems.Problem { return j.problem }

// Pool runs the programs.
func (j *Jury) Pool() *sandbox.Pool { return j.host.Pool }

// OutcomeKey covers a plan and the libraries that are installed for it.
func (j *Jury) OutcomeKey(plan *program.Plan) string { return j.host.OutcomeKey(plan) }

// ExpectMany says that a class is about to be judged.
func (j *Jury) ExpectMany() { j.host.ExpectMany() }

// NoWarm reports whether every case takes a new process.
func (j *Jury) NoWarm() bool { return j.host.NoWarm() }

// Jobs is how many programs run at once.
func (j *Jury) Jobs() int { return j.host.Pool.Jobs() }

// Isolation is the level that programs run at.
func (j *Jury) Isolation() sandbox.Level { return j.host.Pool.Level() }

// Remember keeps what compute gave for later runs. The key is a digest.
func (j *Jury) Remember(key string, compute func() ([]byte, error)) ([]byte, error) {
	if j.host.Pool.Shortage(sandbox.Command{Limits: j.ownLimits}, sandbox.Usage{}) != nil {
		key = digest.Of(key, "short") // it may be wrong, so a sound host must not find it
	}
	return j.disk.Get(key, compute)
}

// Limits returns the limits in force for a language. Until DeriveTime has run, a derived limit is at its ceiling.
func (j *Jury) Limits(language string) problems.Limits {
	return j.problem.LimitsAt(language, time.Duration(j.derivedTime.Load()))
}

// DeriveTime puts the time limit that measure gives in force, once.
func (j *Jury) DeriveTime(ctx context.Context, measure func() (time.Duration, error)) error {
	_, err := j.derivation.Get(ctx, func() (struct{}, error) {
		limit, err := measure()
		j.derivedTime.Store(int64(limit))
		return struct{}{}, err
	})
	return err
}

// SourceKey names the source of one of the problem's programs. It is empty for one that cannot be read, which its build reports.
func (j *Jury) SourceKey(ctx context.Context, path string) string {
	key, _ := j.sources.Get(ctx, path, func() (string, error) {
		source, err := submission.ReadProgram(j.problem.FS, path)
		if err != nil {
			return "", err
		}
		return FilesKey(source.Files), nil
	})
	return key
}

// Error is the failure of one of a problem's programs.
type Error struct {
	Summary string // safe to show to a student
	Log     string // for staff: it may quote the program's source
	Cause   error  // when callers must tell this failure from others
}

func (e *Error) Unwrap() error { return e.Cause }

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
	return &Error{Summary: fmt.Sprintf("%s failed: %s%s", r, what, needs(string(log))), Log: message(log)}
}

func (j *Jury) plan(ctx context.Context, r role) (*program.Plan, error) {
	return j.planAs(ctx, r, j.FirstBuild())
}

// memoKey tells builds apart by their address, as the cases that share one share that.
func (r role) memoKey(build *Build) string {
	if r.title != referenceTitle {
		build = nil
	}
	return fmt.Sprintf("%s:%s:%p", r.title, r.Path, build)
}

// planAs plans one of the problem's programs. Only the reference is built as a test asks.
func (j *Jury) planAs(ctx context.Context, r role, build *Build) (*program.Plan, error) {
	return j.plans.Get(ctx, r.memoKey(build), func() (*program.Plan, error) {
		source, err := submission.ReadProgram(j.problem.FS, r.Path)
		if err != nil {
			return nil, r.failed(err.Error(), nil)
		}
		host, settings := j.host.Plain(), program.Settings{}
		if r.title == referenceTitle { // like a submission, it may be a bare function, or need the problem's flags
			if settings, err = j.Settings(ctx); err != nil {
				return nil, err
			}
			host, settings.Allow = j.host, nil
			settings = build.applied(settings)
		}
		plans, err := host.Plan(ctx, source, settings)
		if err != nil {
			return nil, r.failed(err.Error(), nil)
		}
		return plans[0], nil
	})
}

func (j *Jury) build(ctx context.Context, r role, build *Build) (*Player, error) {
	return j.programs.Get(ctx, r.memoKey(build), func() (*Player, error) {
		plan, err := j.planAs(ctx, r, build)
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
		return &Player{Program: built, Limits: j.ownLimits, args: r.Args}, nil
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
	built, err := j.build(ctx, r, nil)
	if err != nil {
		return sandbox.Command{}, err
	}
	return built.Command(j.ownLimits, args...), nil
}

// runOwn runs one of the problem's programs to its end. Falling over is an error; the exit status is the caller's to read.
func (j *Jury) runOwn(ctx context.Context, r role, c sandbox.Command) (sandbox.Usage, error) {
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
	return r.failed(cmp.Or(usage.Failure(j.ownLimits), "an exception ended one of its threads"), usage.Stderr.Text())
}
