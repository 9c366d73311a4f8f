package jury

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"

	"grader/internal/base/digest"
	"grader/internal/build/program"
	"grader/internal/submission"
	"grader/problems"
	"grader/reference"
)

// solution is a program that the problem holds to be right: the reference, or a submission with expect: AC.
type solution struct {
	name        string
	isReference bool
	files       []submission.File
	ways        []*program.Plan // none for a built-in reference
}

// solutions lists those that a build can be made of here, with the reference first. The others are verify's to report.
func (j *Jury) solutions(ctx context.Context, build *Build) []*solution {
	all, _ := j.planned.Get(ctx, fmt.Sprintf("%p", build), func() (all []*solution, _ error) {
		if r := j.problem.Reference; r != nil {
			if _, builtin := reference.Lookup(r.Builtin); builtin {
				all = append(all, &solution{name: "builtin:" + r.Builtin, isReference: true})
			} else if plan, err := j.planAs(ctx, role{referenceTitle, *r}, build); err == nil {
				source, _ := submission.ReadProgram(j.problem.FS, r.Path) // it has just been read
				all = append(all, &solution{r.Path, true, cmp.Or(source, &submission.Source{}).Files, []*program.Plan{plan}})
			}
		}
		for _, listed := range j.problem.Submissions {
			if s := j.accepted(ctx, listed, build); s != nil {
				all = append(all, s)
			}
		}
		return all, ctx.Err()
	})
	return all
}

// accepted returns nil for a submission that need not pass, or cannot be planned.
func (j *Jury) accepted(ctx context.Context, listed problems.Submission, build *Build) *solution {
	if !slices.Equal(listed.Expect, []string{string(AC)}) || len(listed.Permit) > 0 {
		return nil
	}
	source, err := submission.ReadFS(j.problem.FS, listed.Path)
	if err != nil {
		return nil
	}
	ways, err := j.Plan(ctx, source, listed.Language, cmp.Or(build, &Build{}))
	if err != nil {
		return nil
	}
	for _, plan := range ways {
		if bare, _ := plan.WithoutOwnData(); bare != nil {
			ways = append(ways, bare)
		}
	}
	return &solution{name: listed.Path, files: source.Files, ways: ways}
}

// Frame is the code that a problem puts around the submissions in one language: its included files, and maybe its driver.
type Frame struct {
	Language string
	Driver   bool
}

// FrameOf returns nil for a plan to which the problem adds no code.
func (j *Jury) FrameOf(ctx context.Context, plan *program.Plan) *Frame {
	settings, _ := j.Settings(ctx) // there is a plan, so they have been read
	if !plan.Driver && !j.host.IsCode(plan.Language, settings.Includes[plan.Language]) {
		return nil
	}
	return &Frame{plan.Language, plan.Driver}
}

// surrounds reports whether a plan, which is nil for a built-in reference, is built in the frame. No frame surrounds every plan.
func (f *Frame) surrounds(plan *program.Plan) bool {
	if f == nil {
		return true
	}
	return plan != nil && plan.Language == f.Language && (plan.Driver || !f.Driver)
}

// SolutionPlayers yields each way of each solution that can be built as a test asks.
func (j *Jury) SolutionPlayers(ctx context.Context, build *Build) iter.Seq[*Player] {
	return func(yield func(*Player) bool) {
		for _, s := range j.solutions(ctx, build) {
			for _, plan := range s.ways {
				if p, err := j.solutionPlayer(ctx, plan, nil); err == nil && !yield(p) {
					return
				}
			}
		}
	}
}

func (j *Jury) solutionPlayer(ctx context.Context, plan *program.Plan, args []string) (*Player, error) {
	return j.programs.Get(ctx, digest.Of("solution", plan.Key, args), func() (*Player, error) {
		p, err := j.player(ctx, plan)
		if err == nil {
			p.args = args
		}
		return p, err
	})
}
