package jury

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"grader/internal/judge/memcheck"
	"grader/internal/judge/rules"
	"grader/internal/sandbox"
	"grader/problems"
)

// checkMemory runs a test again under its tool. The plain run has settled the limits and the output.
func (j *Jury) checkMemory(ctx context.Context, p *Player, t *Test, plain Ruling) (Ruling, error) {
	if t.Call.Memcheck == "" || !slices.Contains([]Verdict{AC, WA, RE}, plain.Verdict) || !p.Plan().CanBeWatched() {
		return plain, nil
	}
	// Memory that a failing run did not get to free is beside the point, and no failure of the tool could raise its score.
	failed := plain.earnsNothing()
	fault, err := j.memoryFault(ctx, p, t, !failed)
	switch {
	case err != nil && !failed:
		return plain, err
	case fault == nil:
		return plain, nil
	}
	ruling := Ruling{Verdict: RE, Message: fault.String()}
	if plain.Verdict == RE {
		ruling.Message += "\n" + plain.Message
	}
	if fault.File != "" && !fault.Provided {
		ruling.Places = []rules.Breach{{File: fault.File, Line: fault.Line, Message: fault.Message}}
	}
	return ruling, nil
}

// memoryFault returns the first error or leak, or nil.
func (j *Jury) memoryFault(ctx context.Context, p *Player, t *Test, endedWell bool) (*memcheck.Finding, error) {
	tool := memcheck.Tool(t.Call.Memcheck)
	w, err := p.watched.Get(ctx, string(tool), func() (*Watched, error) { return j.Watch(ctx, p, tool) })
	if err != nil {
		return nil, err
	}
	found, o, err := j.Inspect(ctx, w, t, memcheck.Options{Leaks: endedWell})
	if errors.Is(err, memcheck.ErrNotWatched) && tool == memcheck.Sanitizers {
		return nil, &Error{Summary: "the sanitizers did not start; a Makefile must call its compiler by name, " +
			"and not by a path, or else use memcheck: valgrind",
			Log: message(w.Tidy(o.Stderr.Text()))}
	} else if err != nil {
		return nil, err
	}
	for _, f := range found {
		switch {
		case f.Kind == memcheck.Undefined, f.Kind == memcheck.Crash && !endedWell:
		case f.Kind == memcheck.Crash && o.OK(): // of a child, as in a death test
		case f.Kind == memcheck.StackOverflow, f.Kind == memcheck.Crash: // the tool may be the cause
			return nil, fmt.Errorf("the program fails under %s, and not by itself: %s", tool, f)
		case f.Kind == memcheck.Leak && f.File == "": // a library allocated it, and hid who asked
			again, _, _ := j.Inspect(ctx, w, t, memcheck.Options{Leaks: true, Thorough: true})
			if i := slices.IndexFunc(again, func(f memcheck.Finding) bool { return f.Kind == memcheck.Leak }); i >= 0 {
				f = again[i]
			}
			return &f, nil
		default:
			return &f, nil
		}
	}
	if o.Stop != sandbox.NotStopped || o.Signal != 0 {
		return nil, fmt.Errorf("the run under %s did not finish: %s", tool, o.Failure(o.Limits))
	}
	return nil, nil
}

// CheckReference says how the reference breaks a test's rules or its memory check, or returns "".
func (j *Jury) CheckReference(ctx context.Context, t *Test) (string, error) {
	if r := j.problem.Reference; r == nil || r.Path == "" || !t.Traits().ReadsSource && t.Call.Memcheck == "" {
		return "", nil
	}
	p, err := j.build(ctx, role{referenceTitle, *j.problem.Reference}, t.Call.Build)
	if err != nil {
		return "", err
	}
	if !t.Traits().ReadsSource {
		ruling, err := j.checkMemory(ctx, p, t, Ruling{Verdict: AC})
		return ruling.Message, err
	}
	if language, _ := p.Plan().Written(); language == nil {
		return "", nil
	}
	_, ruling, err := j.Try(ctx, p, t, RunOptions{})
	return ruling.Message, err
}

// Needs reports whether some case of a problem is checked by a tool.
func Needs(p *problems.Problem, tool memcheck.Tool) bool {
	return slices.ContainsFunc(p.Groups, func(g problems.Group) bool {
		return slices.ContainsFunc(g.Cases, func(c problems.Case) bool { return memcheck.Tool(c.Memcheck) == tool })
	})
}
