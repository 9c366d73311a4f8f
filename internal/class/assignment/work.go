package assignment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"grader/cases"
	"grader/internal/author/spec"
	"grader/internal/base/text"
	"grader/internal/explain/hint"
	"grader/internal/submission"
	"grader/runner"
)

// Work is an assignment, or a problem by itself, on this machine.
type Work struct {
	*Assignment
	Suites []*cases.Suite // one for each part
}

// Read reads one student's submission.
func (w *Work) Read(name string) (*submission.Source, error) {
	if w.Lone() {
		return submission.Read(name)
	}
	source, err := submission.ReadWhole(name)
	if err != nil {
		return nil, err
	}
	// Students work beside a handout, or in it. Its folders are named after the problems, and its drivers look like their work.
	top, _ := filepath.Abs(name)
	handedOut := map[string]bool{}
	for _, part := range w.Parts {
		if folder, err := filepath.Rel(top, part.Problem.Path); err == nil && filepath.IsLocal(folder) {
			for _, file := range spec.OwnFiles(part.Problem) {
				if file != "" && file != "." {
					handedOut[path.Join(filepath.ToSlash(folder), file)] = true
				}
			}
		}
	}
	source.Files = slices.DeleteFunc(source.Files, func(f submission.File) bool {
		name := f.Path
		for name != "." && !handedOut[name] && name != path.Dir(name) {
			name = path.Dir(name)
		}
		return handedOut[name]
	})
	return source, nil
}

// Judging is one submission on its way through the problems, which are judged in turn.
type Judging struct {
	work    *Work
	source  *submission.Source
	options runner.Options
	shares  *Shares
	chosen  []*runner.Options // nil for a problem that is left out
	interim []runner.Interim

	mu   sync.Mutex
	done []*runner.Result
}

// Begin shares the files out as for a class. It refuses a selection that names nothing, and work of which no file belongs to a problem.
func (w *Work) Begin(source *submission.Source, options runner.Options) (*Judging, error) {
	j := &Judging{work: w, source: source, options: options, interim: make([]runner.Interim, len(w.Parts)),
		done: make([]*runner.Result, len(w.Parts))}
	if w.Lone() {
		j.chosen = []*runner.Options{&options}
		return j, nil
	}
	var err error
	if j.chosen, err = w.choose(options); err != nil {
		return nil, err
	}
	j.shares, err = w.Split(source.Files)
	if err == nil && j.shares.None() { // it may be one problem's folder
		files := slices.Clone(source.Files)
		for i := range files {
			files[i].Path = source.Name + "/" + files[i].Path
		}
		j.shares, err = w.Split(files)
	}
	if err != nil {
		return nil, submission.Unusable("%v", err)
	}
	if j.shares.None() {
		var wanted []string
		for _, part := range w.Parts {
			wanted = append(wanted, part.Wanted())
		}
		return nil, submission.Unusable("no file of %s belongs to any problem: it has %s, and the assignment looks for %s",
			source.Name, cmp.Or(Names(source.Files), "none"), text.List(wanted))
	}
	return j, nil
}

// Finish judges, with the errors of runner.Judge.
func (j *Judging) Finish(ctx context.Context) (*runner.Result, error) {
	before, total := 0, 0
	for i, options := range j.chosen {
		if options != nil {
			total += len(j.work.Suites[i].Cases())
		}
	}
	for i, chosen := range j.chosen {
		if chosen == nil {
			continue
		}
		options := *chosen
		options.Interim = &j.interim[i]
		if show := options.Progress; show != nil && !j.work.Lone() {
			options.Progress = func(done, _ int) { show(before+done, total) }
		}
		result, err := j.judge(ctx, i, options)
		if err != nil {
			return nil, err
		}
		if !j.work.Lone() {
			if reason := j.shares.WhyHold(i, result); reason != "" {
				result.Hold(text.OneLine(reason))
			}
		}
		before += len(j.work.Suites[i].Cases())
		j.mu.Lock()
		j.done[i] = result
		j.mu.Unlock()
	}
	return j.SoFar(), nil
}

func (j *Judging) judge(ctx context.Context, i int, options runner.Options) (*runner.Result, error) {
	suite := j.work.Suites[i]
	if j.work.Lone() {
		return runner.Judge(ctx, suite, j.source, options)
	}
	files, name := j.shares.Parts[i], j.source.Name
	switch len(files) {
	case 0:
		return j.unjudged(i, runner.Missing, "no file matches "+j.work.Parts[i].Wanted()), nil
	case 1:
		name = path.Base(files[0].Path)
	}
	var result *runner.Result
	source, err := submission.FromFiles(name, files)
	if err == nil {
		result, err = runner.Judge(ctx, suite, source, options)
	}
	if unusable, ok := errors.AsType[*submission.UnusableError](err); ok { // the other problems still count
		result = j.unjudged(i, runner.Skip, unusable.Reason)
		if unusable.OfMachine {
			result.Hold(unusable.Reason)
		}
		return result, nil
	}
	return result, err
}

// SoFar is the result of what has been judged, in which the rest earns nothing. It may be nil before a case has run.
func (j *Judging) SoFar() *runner.Result {
	j.mu.Lock()
	defer j.mu.Unlock()
	all := slices.Clone(j.done)
	for i := range all {
		if all[i] == nil {
			all[i] = j.interim[i].Result()
		}
	}
	if j.work.Lone() {
		return all[0]
	}
	return j.join(all)
}

// Explain returns the finished result with its hints, for which programs may have to be run.
func (j *Judging) Explain(ctx context.Context) *runner.Result {
	for i, result := range j.done {
		if result != nil && len(result.Cases) > 0 {
			hint.New(j.work.Suites[i]).Annotate(ctx, result)
		}
	}
	return j.SoFar()
}

// Wanted says which files a part takes.
func (p Part) Wanted() string {
	if p.Match == nil {
		return fmt.Sprintf("%s.* or %[1]s/", p.Problem.Name)
	}
	return strings.Join(p.Match, " or ")
}
