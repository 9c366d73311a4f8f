package jury

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"grader/internal/base/digest"
	"grader/internal/sandbox"
	"grader/problems"
	"grader/reference"
)

// The errors of a problem that lacks the program asked for.
var (
	ErrNoReference = errors.New("the problem has no reference")
	ErrNoGenerator = errors.New("the problem has no generator")
)

// IllegalError says that a validator refused an input.
type IllegalError struct{ Reason string }

func (e *IllegalError) Error() string { return "illegal input: " + e.Reason }

// Generate runs the generator.
func (j *Jury) Generate(ctx context.Context, call problems.Generate) ([]byte, error) {
	if j.problem.Generator == nil {
		return nil, ErrNoGenerator
	}
	r := role{"generator", *j.problem.Generator}
	words := slices.Concat(r.Args, call.Args)
	if task, ok := reference.Lookup(r.Builtin); ok {
		return r.builtin(task.Generate(words, call.Seed))
	}
	c, err := j.command(ctx, r, append(words, strconv.FormatInt(call.Seed, 10))...)
	if err != nil {
		return nil, err
	}
	usage, err := j.runOwn(ctx, r, c)
	if err == nil && usage.ExitCode != 0 {
		err = j.crashed(r, usage)
	}
	return usage.Stdout, err
}

// Generated is Generate, remembered across runs.
func (j *Jury) Generated(ctx context.Context, call problems.Generate) ([]byte, error) {
	return j.remember(ctx, "generator", j.problem.Generator, func() (string, error) { return digest.Of(call), nil },
		func() ([]byte, error) { return j.Generate(ctx, call) })
}

func (j *Jury) remember(ctx context.Context, title string, p *problems.Program, question func() (string, error),
	compute func() ([]byte, error)) ([]byte, error) {
	if p == nil || p.Builtin != "" { // quicker than the disk
		return compute()
	}
	key, err := j.key(ctx, role{title, *p})
	if err != nil {
		return nil, err
	}
	asked, err := question()
	if err != nil {
		return nil, err
	}
	return j.Remember(digest.Of(title, key, asked), compute)
}

func (r role) builtin(output []byte, err error) ([]byte, error) {
	if err != nil {
		return nil, r.failed(err.Error(), nil)
	}
	return output, nil
}

// Validate returns an *IllegalError when a validator refuses a test's input.
func (j *Jury) Validate(ctx context.Context, t *Test) error {
	if err := t.Kind().Validate(t); err != nil {
		return err
	}
	for _, validator := range j.problem.Validators {
		if err := j.validate(ctx, role{"validator", validator}, t.Call.Input.Input, t.ValidatorArgs); err != nil {
			return err
		}
	}
	return nil
}

func (j *Jury) validate(ctx context.Context, r role, input sandbox.Input, args []string) error {
	if task, ok := reference.Lookup(r.Builtin); ok {
		data, err := input.Bytes()
		if err != nil {
			return err
		}
		if err := task.Validate(data); err != nil {
			return &IllegalError{Reason: err.Error()}
		}
		return nil
	}
	c, err := j.command(ctx, r, slices.Concat(r.Args, args)...)
	if err != nil {
		return err
	}
	c.Stdin = input
	usage, err := j.runOwn(ctx, r, c)
	// A failed assertion is how many validators refuse.
	if _, ended := errors.AsType[*Error](err); err != nil && (!ended || usage.Stop != sandbox.NotStopped) {
		return err
	}
	legal := 0
	if r.Protocol == problems.Kattis {
		legal = kattisAccept
	}
	if err == nil && usage.ExitCode == legal {
		return nil
	}
	reason := message(slices.Concat(usage.Stdout, usage.Stderr.Text()))
	if reason == "" && usage.OK() {
		reason = r.String() + " exited with status 0, and a Kattis validator accepts with 42"
	} else if reason == "" {
		reason = r.String() + " " + usage.Failure(j.ownLimits)
	}
	return &IllegalError{Reason: reason}
}
