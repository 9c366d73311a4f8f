package program

import (
	"context"
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/lang/diagnostic"
	"grader/internal/submission"
)

// leniency is a change of flags that builds what another common compiler, or another version of this one, accepts.
type leniency struct {
	signs   []string // one of them is in the compiler's complaint; none means any complaint
	unless  []string // and none of these
	flags   []string // each replaces a flag with the same text before its =, or else is added
	warning string

	ofWarning bool // the complaint is a warning, of a build that succeeded
}

func (l leniency) suits(result entry) bool {
	if l.ofWarning {
		return !result.Failed && text.ContainsAny(result.Log, l.signs...)
	}
	complaint := diagnostic.PlainQuotes(diagnostic.ErrorLine(result.Log))
	return result.Failed && (l.signs == nil || text.ContainsAny(complaint, l.signs...)) && !text.ContainsAny(complaint, l.unless...)
}

// lenient reports whether the built-in flags are in force. A course that states its own gets the compiler's own verdict.
func (l *language) lenient() bool {
	builtin := builtinLanguages().byID(l.ID)
	return builtin != nil && !l.ProblemFlags && !slices.Contains(l.Flags, "-Werror") && !slices.ContainsFunc(builtin.Flags, func(flag string) bool {
		return !strings.HasPrefix(flag, "-O") && !slices.Contains(l.Flags, flag)
	})
}

// notSetBy returns the flags, less those whose option, as in -std=c99, one of the others sets too.
func notSetBy(others, flags []string) []string {
	return filter(flags, func(flag string) bool {
		option, _, _ := strings.Cut(flag, "=")
		return !slices.ContainsFunc(others, func(other string) bool { return strings.HasPrefix(other, option+"=") })
	})
}

// compileLeniently compiles a plan, and again with each leniency that suits the compiler's
// complaint. If none helps, the student reads what the compiler said first.
func (h *Host) compileLeniently(ctx context.Context, plan *Plan, d *draft, pre *prebuilt) (entry, error) {
	if built, done := h.compileWarm(ctx, plan, d); done {
		return built, nil
	}
	first, err := h.compile(ctx, plan, d, pre)
	offered := plan.language.traits().leniencies
	if err != nil || offered == nil || plan.made != nil || !plan.language.lenient() {
		return first, err
	}
	relaxed, l := *plan, *plan.language
	relaxed.language = &l
	left, result, best, warnings := offered(plan), first, first, ""
	for {
		i := slices.IndexFunc(left, func(l leniency) bool { return l.suits(result) })
		if i < 0 {
			return best, nil
		}
		l.Flags = append(notSetBy(left[i].flags, l.Flags), left[i].flags...)
		relaxed.Packages = slices.Clone(relaxed.Packages)
		for n, pkg := range relaxed.Packages {
			relaxed.Packages[n].Flags = notSetBy(left[i].flags, pkg.Flags)
		}
		if !left[i].ofWarning {
			warnings += "warning: " + left[i].warning + "\n"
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

// blame turns a compile error that an obstacle explains into a reason to hold the work.
func (p *Plan) blame(refused *CompileError) error {
	for _, o := range p.Obstacles {
		if strings.Contains(diagnostic.PlainQuotes(refused.Log), o.Sign) {
			return &submission.UnusableError{Reason: o.Reason, UnknownLanguage: true, OfMachine: true}
		}
	}
	return refused
}
