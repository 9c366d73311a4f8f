package jury

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/sandbox"
)

// withOtherNames adds to a call's given files the other names under which the program may look for them. The real names win.
func (p *Player) withOtherNames(call Call) []File {
	var others []File
	for _, f := range call.Given {
		for _, name := range p.OtherNames(f.Name) {
			if !call.collects(name) {
				others = append(others, File{Name: name, Data: f.Data})
			}
		}
	}
	return append(others, call.Given...)
}

// collects reports whether a file is one to be written, in any case of letter, since macOS knows no difference.
func (c Call) collects(name string) bool {
	return slices.ContainsFunc(c.Collect, func(other string) bool { return strings.EqualFold(name, other) })
}

// runAndEvaluate puts a test to a program. One that fails may have wanted the case's files otherwise than the quick way gives them.
func (j *Jury) runAndEvaluate(ctx context.Context, p *Player, t *Test, options RunOptions) (Outcome, Ruling, error) {
	type way func(context.Context, *Player, *Test, RunOptions) (Outcome, error)
	ways := []way{j.run}
	if len(t.Call.Given)+len(t.Call.Collect) > 0 && !t.Traits().SelfChecking {
		var given []string
		for _, f := range t.Call.Given {
			given = append(given, f.Name)
		}
		// A script may look for them beside itself, where all cases share one folder.
		if p.CanMove(given) && slices.ContainsFunc(given, p.NamesOwnCopy) {
			ways = []way{j.runMoved}
		} else if p.CanMove(given) {
			ways = append(ways, j.runMoved)
		}
		// Under a driver, the program could then put classes of its own in the place of ours.
		if c, uses := p.OpenClassPath(*p.command()); uses && t.Call.Build == nil {
			ways = []way{func(ctx context.Context, p *Player, t *Test, options RunOptions) (Outcome, error) {
				return j.run(ctx, p.starting(c), t, options)
			}}
		}
		if len(t.Call.readOnly()) > 0 {
			ways = append(ways, j.runWithOwnCopies)
		}
	}
	var outcome Outcome
	var ruling Ruling
	for i, run := range ways {
		o, err := run(ctx, p, t, options)
		var next Ruling
		if err == nil {
			o.Limits, o.OutOfMemory = p.Limits, p.OutOfMemory(o.Usage)
			next, err = j.Evaluate(ctx, t, o)
		}
		// A crash may have come from a file that was not found, so it gives way to whatever happens next.
		if i == 0 || err != nil || next.Verdict == AC || ruling.Verdict == RE {
			outcome, ruling = o, next
		}
		if err != nil || ruling.Verdict != WA && ruling.Verdict != RE {
			return outcome, ruling, err
		}
	}
	if name := p.Missed(outcome.Usage); name != "" {
		ruling.Hold = "the program may need its file " + text.OneLine(name) + ", which was left out of the working folder as one too many"
	}
	return outcome, ruling, nil
}

// starting returns the player with another command.
func (p *Player) starting(c sandbox.Command) *Player {
	changed := &Player{Program: p.Program, Limits: p.Limits}
	changed.prepared.Store(&c)
	return changed
}

// readOnly names the given files that cases share for their size, as many as a run could have to itself.
func (c Call) readOnly() (names []string) {
	const shared, room = 1 << 20, 32 << 20
	var total int64
	for _, f := range c.Given {
		if size := f.Data.Len(); size > shared && total+size <= room && !slices.Contains(c.Collect, f.Name) {
			names, total = append(names, f.Name), total+size
		}
	}
	return names
}

// runWithOwnCopies serves a program that opens a large given file for writing, as with "r+".
func (j *Jury) runWithOwnCopies(ctx context.Context, p *Player, t *Test, options RunOptions) (Outcome, error) {
	test := *t
	test.Call.Collect = slices.Concat(t.Call.Collect, t.Call.readOnly()) // a file that is collected is never shared
	return j.run(ctx, p, &test, options)
}

// runMoved runs a script from a copy in the working folder. If it lies in a subfolder, that serves for the case's files too.
func (j *Jury) runMoved(ctx context.Context, p *Player, t *Test, options RunOptions) (Outcome, error) {
	test := *t
	if p.Beside(".") != "." {
		test.Call.Given, test.Call.Collect = nil, slices.Clone(t.Call.Collect)
		for _, f := range t.Call.Given {
			test.Call.Given = append(test.Call.Given, File{Name: p.Beside(f.Name), Data: f.Data})
		}
		test.Call.Given = append(test.Call.Given, t.Call.Given...)
		for _, name := range t.Call.Collect {
			test.Call.Collect = append(test.Call.Collect, p.Beside(name))
		}
	}
	moved, err := p.Move(*p.command(), test.Call.Collect)
	if err != nil {
		return Outcome{}, err
	}
	o, err := j.run(ctx, p.starting(moved.Command), &test, options)
	for _, name := range t.Call.Collect {
		if data, wrote := o.Collected[p.Beside(name)]; wrote && !t.wrote(o, name) {
			o.Collected[name] = data
		}
	}
	o.Stderr.Head, o.Stderr.Tail = moved.AsBuilt(o.Stderr.Head), moved.AsBuilt(o.Stderr.Tail)
	return o, err
}

// wrote reports whether a run left a file that is not just as the case gave it.
func (t *Test) wrote(o Outcome, name string) bool {
	left, found := o.Collected[name]
	return found && !slices.ContainsFunc(t.Call.Given, func(f File) bool {
		if f.Name != name {
			return false
		}
		data, err := f.Data.Bytes()
		return err == nil && bytes.Equal(data, left)
	})
}
