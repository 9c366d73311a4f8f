package program

import (
	"context"
	"slices"
	"strings"

	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/lang/diagnostic"
	"grader/internal/submission"
)

// Leniency is a change of flags that builds what another common compiler, or another version of this one, accepts.
type Leniency struct {
	Signs   []string // one of them is in the compiler's complaint; none means any complaint
	Unless  []string // and none of these
	Flags   []string // each replaces a flag with the same text before its =, or else is added
	Warning string

	OfWarning bool // the complaint is a warning, of a build that succeeded
}

func (l Leniency) suits(result entry) bool {
	if l.OfWarning {
		return !result.Failed && text.ContainsAny(result.Log, l.Signs...)
	}
	complaint := diagnostic.PlainQuotes(diagnostic.ErrorLine(result.Log))
	return result.Failed && (l.Signs == nil || text.ContainsAny(complaint, l.Signs...)) && !text.ContainsAny(complaint, l.Unless...)
}

// Lenient reports whether the built-in flags are in force. A course that states its own gets the compiler's own verdict.
func (l *Spec) Lenient() bool {
	dropped := func(flag string) bool { return !strings.HasPrefix(flag, "-O") && !slices.Contains(l.Flags, flag) }
	return l.builtin != nil && !l.ProblemFlags && !slices.Contains(l.Flags, "-Werror") && !slices.ContainsFunc(l.builtin.Flags, dropped)
}

// notSetBy returns the flags, less those whose option, as in -std=c99, one of the others sets too.
func notSetBy(others, flags []string) []string {
	return lists.Filter(flags, func(flag string) bool {
		option, _, _ := strings.Cut(flag, "=")
		return !slices.ContainsFunc(others, func(other string) bool { return strings.HasPrefix(other, option+"=") })
	})
}

// compileLeniently compiles a plan, and again with each leniency that suits the compiler's
// complaint. If none helps, the student reads what the compiler said first.
func (h *Host) compileLeniently(ctx context.Context, plan *Plan, d *draft, pre *madePrebuilt) (entry, error) {
	if built, done := h.compileWarm(ctx, plan, d); done {
		return built, nil
	}
	first, err := h.compile(ctx, plan, d, pre)
	offered := plan.Spec.traits().Leniencies
	if err != nil || offered == nil || plan.made != nil || !plan.Spec.Lenient() {
		return first, err
	}
	relaxed, l := *plan, *plan.Spec
	relaxed.Spec = &l
	left, result, best, warnings := offered(plan), first, first, ""
	for {
		i := slices.IndexFunc(left, func(l Leniency) bool { return l.suits(result) })
		if i < 0 {
			return best, nil
		}
		l.Flags = append(notSetBy(left[i].Flags, l.Flags), left[i].Flags...)
		relaxed.Packages = slices.Clone(relaxed.Packages)
		for n, pkg := range relaxed.Packages {
			relaxed.Packages[n].Flags = notSetBy(left[i].Flags, pkg.Flags)
		}
		if !left[i].OfWarning {
			warnings += "warning: " + left[i].Warning + "\n"
		}
		left = slices.Delete(left, i, i+1)
		if result, err = h.compile(ctx, &relaxed, d, pre); err != nil {
			return entry{}, err
		}
		if !result.Failed {
			best = result
		}
		if !result.Failed && first.Failed {
			best.Log = clipLog(strings.TrimSpace(warnings + "  without that: " + diagnostic.ErrorLine(first.Log) + "\n" + result.Log))
		}
	}
}

// obstacle is something that a program may well have on its author's machine, and cannot have here.
type obstacle struct {
	Sign   string // in the compiler's messages, when it is why the build failed
	Reason string
}

// HoldIf has the work held for a reason, in place of a compile error whose messages have the sign.
func (p *Plan) HoldIf(sign, reason string) { p.Obstacles = append(p.Obstacles, obstacle{sign, reason}) }

// blame turns a compile error that an obstacle explains into a reason to hold the work.
func (p *Plan) blame(refused *CompileError) error {
	for _, o := range p.Obstacles {
		if strings.Contains(diagnostic.PlainQuotes(refused.Log), o.Sign) {
			return &submission.UnusableError{Reason: o.Reason, UnknownLanguage: true, OfMachine: true}
		}
	}
	return refused
}
