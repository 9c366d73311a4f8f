package program

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"grader/internal/base/lists"
	"grader/internal/build/needs"
	"grader/internal/lang/diagnostic"
	"grader/internal/submission"
)

// Part is a file that is compiled by itself, with only the files that it reads. So every build that has the same ones shares
// the result: a framework's main serves a class, the tests serve all who have the same headers, and a student's file each suite.
type Part struct {
	Package
	Include []string // as in a plan
	Header  string   // likewise
	Env     []string // likewise
	Reads   []string
	Output  string // where the last step finds it
	Loaded  bool   // the program loads it when it runs
	Ours    bool   // it holds nothing of the student's, so no tool watches it, and its failure is our error
}

// TakesParts reports whether the commands are the built-in ones, which can compile a file by itself.
func (l *Spec) TakesParts() bool {
	startsWith := func(step, builtin []string) bool {
		return len(step) >= len(builtin) && slices.Equal(step[:len(builtin)], builtin)
	}
	return l.builtin != nil && slices.EqualFunc(l.Build, l.builtin.Build, startsWith)
}

func (p *Plan) isPart(file string) bool {
	return slices.ContainsFunc(p.Parts, func(part Part) bool { return part.Output == file })
}

// planOf returns the build of one part.
func (p *Plan) planOf(part Part) *Plan {
	if part.Ours && p.unwatched != nil {
		p = p.unwatched
	}
	l := *p.Spec
	l.Build = lists.Map(l.Build, func(step []string) []string {
		return lists.Filter(step, func(word string) bool { return !strings.HasPrefix(word, "-l") }) // Clang warns of them
	})
	own := &Plan{Language: p.Language, Spec: &l, Tool: p.Tool, Sanitized: p.Sanitized}
	own.Packages, own.Include, own.Header, own.Env = []Package{part.Package}, part.Include, part.Header, part.Env
	own.Files = lists.Filter(p.Files, func(f submission.File) bool {
		standsIn := p.unwatched != nil && p.unwatched.Index(f.Path) < 0 // for the compiler, as the tool needs
		return standsIn || slices.Contains(part.Reads, f.Path)
	})
	return own
}

// buildParts returns what the parts compile to, and in an entry what the compiler said of them.
func (h *Host) buildParts(ctx context.Context, plan *Plan) (made []submission.File, all entry, err error) {
	for _, part := range plan.Parts {
		if part.Ours && all.Failed {
			continue
		}
		own := h.keyedByHost(plan.planOf(part).withKey())
		e, err := h.entryFor(ctx, own, own.Key)
		switch {
		case err != nil && part.Ours:
			return nil, all, fmt.Errorf("the test framework: %s", err.Error()) // a *CompileError would pass for the student's
		case err != nil:
			return nil, all, err
		case e.Failed && part.Ours:
			return nil, all, fmt.Errorf("the test framework does not compile: %s", diagnostic.ErrorLine(e.Log))
		case !part.Ours:
			all.Log, all.Failed = plan.joinLogs(all.Log, e.Log), all.Failed || e.Failed
		}
		if all.Failed {
			continue
		}
		data, err := os.ReadFile(filepath.Join(e.dir, OutFolder, "program"))
		if err != nil {
			return nil, all, errCacheDeleted
		}
		made = append(made, submission.File{Path: part.Output, Data: data})
	}
	return made, all, nil
}

func (p *Plan) joinLogs(first, second string) string {
	return clipLog(strings.TrimSpace(first + "\n" + strings.NewReplacer(p.Renames...).Replace(second)))
}

// compileWithParts is compileLeniently for a plan that may have parts.
func (h *Host) compileWithParts(ctx context.Context, plan *Plan, d *draft, pre *madePrebuilt) (entry, error) {
	if len(plan.Parts) == 0 {
		return h.compileLeniently(ctx, plan, d, pre)
	}
	made, parts, err := h.buildParts(ctx, plan)
	if err != nil || parts.Failed {
		return parts, err
	}
	for _, f := range made {
		if err := writeFile(filepath.Join(d.dir, f.Path), f.Data); err != nil {
			return entry{}, err
		}
	}
	last, err := h.compile(ctx, plan, d, pre)
	for _, part := range plan.Parts {
		if !part.Loaded {
			_ = os.Remove(filepath.Join(d.dir, part.Output)) // it only takes room
		}
	}
	last.Log = clipLog(strings.TrimSpace(parts.Log + "\n" + last.Log))
	return last, err
}

// completed builds a plan that does not link with stand-ins for what it lacks. It returns nil if that does not help.
func (h *Host) completed(ctx context.Context, plan *Plan, log string) (*Program, error) {
	if plan.Complete == nil {
		return nil, nil
	}
	next := *plan
	next.Files, next.fallback, next.builtAs, next.Needs = slices.Clone(plan.Files), nil, "", needs.Met{}
	if !plan.Complete(&next, log) {
		return nil, nil
	}
	built, err := h.Build(ctx, h.keyedByHost(next.withKey()))
	if _, refused := errors.AsType[*CompileError](err); refused {
		return nil, nil
	} else if err == nil {
		built.Key = plan.Key
	}
	return built, err
}
