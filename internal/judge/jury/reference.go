package jury

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"slices"

	"grader/internal/sandbox"
	"grader/reference"
)

const referenceTitle = "reference"

// Reply is what the reference gave: its output, and each file of the call's Collect.
type Reply struct {
	Output []byte
	Files  [][]byte
}

// RunReference calls the reference as a submission is called. A crash is an error, and so is another exit status where 0 is expected.
func (j *Jury) RunReference(ctx context.Context, t *Test) (o Outcome, err error) {
	if j.problem.Reference == nil {
		return o, ErrNoReference
	}
	r := role{referenceTitle, *j.problem.Reference}
	if task, ok := reference.Lookup(r.Builtin); ok {
		input, err := t.Call.Input.Bytes()
		if err == nil {
			o.Stdout, err = r.builtin(task.Solve(input))
		}
		return o, err
	}
	p, err := j.build(ctx, r, t.Call.Build)
	if err != nil {
		return o, err
	}
	if server := p.command().Server; server != nil && server.Unsure { // nothing confirms an answer later
		ctx = sandbox.Cold(ctx)
	}
	lost := p.retryIfDeleted(func() bool {
		o, err = t.Kind().Run(ctx, j, p, t, RunOptions{})
		return err != nil || !o.OK()
	})
	if err := cmp.Or(lost, err); err != nil {
		return o, fmt.Errorf("running %s: %w", r, err)
	}
	if fellOver(o.Usage) || o.crashed() || o.ExitCode != 0 && t.Expect.Exit == "" {
		return o, j.crashed(r, o.Usage)
	}
	return o, nil
}

// Solve returns what the reference gives for a test, whose exit status and standard error it must meet.
func (j *Jury) Solve(ctx context.Context, t *Test) (Reply, error) {
	o, err := j.RunReference(ctx, t)
	if err != nil {
		return Reply{}, err
	}
	reply, wrong, err := t.Kind().Reply(t, o)
	if wrong != "" {
		return Reply{}, role{referenceTitle, *j.problem.Reference}.failed(wrong, o.Stderr.Text())
	}
	return reply, err
}

// Answer is Solve, remembered across runs under the key of the call and of what the reference must meet.
func (j *Jury) Answer(ctx context.Context, t *Test) (reply Reply, err error) {
	key := func() (string, error) {
		return ContentKey(Test{Call: t.Call, Expect: t.Expect}, "Expect.Answer", "Expect.Writes")
	}
	packed, err := j.remember(ctx, referenceTitle, j.problem.Reference, key, func() ([]byte, error) {
		reply, err := j.Solve(ctx, t)
		if len(reply.Files) == 0 {
			return reply.Output, err
		}
		var packed []byte
		for _, file := range reply.Files {
			packed = append(binary.AppendUvarint(packed, uint64(len(file))), file...)
		}
		return append(packed, reply.Output...), err
	})
	if err != nil {
		return Reply{}, err
	}
	for range t.Call.Collect {
		size, n := binary.Uvarint(packed)
		reply.Files, packed = append(reply.Files, slices.Clip(packed[n:][:size])), packed[n:][size:]
	}
	reply.Output = packed
	return reply, nil
}
