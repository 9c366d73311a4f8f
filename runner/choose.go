package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"grader/cases"
	"grader/internal/base/text"
	"grader/internal/build/program"
	"grader/internal/judge/jury"
	"grader/internal/submission"
)

// decidingCases is more than a scratch main is likely to match by printing its examples.
const decidingCases = 5

// choose keeps the way that passes most of the first visible cases, and the likelier one on a tie.
// The outcomes go through the store, so that choosing again runs nothing.
func choose(ctx context.Context, ways []*Submission) (*Submission, error) {
	all := slices.DeleteFunc(slices.Clone(ways[0].suite.Cases()), func(c *cases.Case) bool { return c.Traits().ReadsSource })
	first := slices.DeleteFunc(slices.Clone(all), func(c *cases.Case) bool { return c.Group.Hidden })
	if len(first) == 0 {
		first = all
	}
	first = first[:min(len(first), decidingCases)]

	var tried []*Submission
	var best *Submission
	var refusal error // of the best, if it does not compile
	for _, way := range ways {
		// Once a way passes, another matters only if nothing but the cases could tell the two apart.
		passesAll := best != nil && !best.doesNotCompile && best.passed == len(first)
		if passesAll && (way.way.Unlikely || way.way.SameWork(best.way) || best.byConvention()) {
			continue
		}
		way, err := way.tryWithAndWithoutData(ctx, first)
		if err != nil && !way.doesNotCompile {
			return way, err
		}
		tried = append(tried, way)
		if best == nil || way.beats(best) {
			best, refusal = way, err
		}
	}
	for _, other := range tried {
		tied := other.passed == best.passed && (best.passed == 0 || !best.byConvention())
		otherWork := other != best && !other.way.Unlikely && !other.way.SameWork(best.way)
		if otherWork && (tied || best.way.Unlikely) {
			best.rivals = append(best.rivals, other.way.File)
		}
	}
	best.noteChoice(ways, tried, len(first))
	return best, refusal
}

// byConvention reports whether the rules for entry points single this way out.
func (s *Submission) byConvention() bool { return s.way.Favoured && !s.choice.Ambiguous }

// beats prefers the way that passes more, then real work to a tool or an editor's sample, and then work that compiles.
func (s *Submission) beats(other *Submission) bool {
	switch {
	case s.passed != other.passed:
		return s.passed > other.passed
	case s.way.Unlikely:
		return false
	}
	return other.way.Unlikely || other.doesNotCompile && !s.doesNotCompile
}

func (s *Submission) noteChoice(ways, tried []*Submission, of int) {
	others := slices.DeleteFunc(slices.Clone(tried), func(other *Submission) bool { return other == s })
	ownAndDriven := len(ways) > 1 && s.byConvention() && ways[1].byConvention() && !ways[0].plan.Driver
	switch {
	case ownAndDriven && len(tried) == 1:
		s.notes = append(s.notes, "ran as a program, not through the driver: it passes the first cases that way")
	case ownAndDriven && len(tried) == 2 && s.doesNotCompile: // the compiler's message says it all
	case ownAndDriven && len(tried) == 2:
		how := "program"
		if s.plan.Driver {
			how = "function"
		}
		s.notes = append(s.notes,
			fmt.Sprintf("ran as a %s: as a program it %s, and through the driver it %s", how, tried[0].passes(of), tried[1].passes(of)))
	case len(others) > 0, s.choice.Ambiguous:
		note := fmt.Sprintf("graded %s, which %s", s.title(), s.passes(of))
		for _, other := range others {
			note += fmt.Sprintf("; %s %s", other.title(), other.passes(of))
		}
		s.notes = append(s.notes, note)
	}
}

func (s *Submission) title() string {
	if s.plan.Driver {
		return "the function in " + s.way.File
	}
	return s.way.File
}

// tryWithAndWithoutData leaves out the student's data files if they are in the way, as an
// input.txt is that the program reads in place of its input whenever it finds it.
func (s *Submission) tryWithAndWithoutData(ctx context.Context, first []*cases.Case) (_ *Submission, err error) {
	s.passed, err = s.tryOn(ctx, first)
	plan, names := s.plan.WithoutOwnData()
	if err != nil || plan == nil {
		return s, err
	}
	// A copy of the only visible input passes that case, and no other.
	stale := slices.ContainsFunc(first, func(c *cases.Case) bool {
		t, err := s.suite.Test(ctx, c)
		if err != nil {
			return false
		}
		input, err := t.Call.Input.Head(shownBytes)
		return err == nil && s.plan.HasCopyOf(input)
	})
	if s.passed == len(first) && !stale {
		return s, nil
	}
	bare := s.with(plan)
	if bare.passed, err = bare.tryOn(ctx, first); err != nil {
		return bare, err
	}
	if bare.passed < s.passed || bare.passed == s.passed && (!stale || s.passed < len(first)) {
		return s, nil
	}
	bare.notes = append(bare.notes, fmt.Sprintf("ran without %s in the working folder: it %s that way, and %d with them",
		names, bare.passes(len(first)), s.passed))
	return bare, nil
}

// checkEntryPoint refuses a submission that failed, if its real work may lie in a file that was passed over.
func (s *Submission) checkEntryPoint(result *Result) error {
	if s == nil || result.Verdict == AC || result.Verdict == JE {
		return nil
	}
	passed := map[string]bool{}
	for _, c := range result.Cases {
		passed[c.Name] = c.Verdict == AC
	}
	passing := ""
	if slices.ContainsFunc(s.suite.Cases(), func(c *cases.Case) bool { return !c.Traits().ReadsSource && passed[c.Name] }) {
		passing = s.plan.Language
	}
	names := slices.Concat(s.rivals, s.choice.Untried(passing))
	if len(names) == 0 {
		result.holdUnread(s.suite.Problem.Unread)
		return nil
	}
	slices.Sort(names)
	return submission.Unusable("%s has more than one possible entry point: %s fails (%s), and the work may be in %s; keep one of them",
		s.source.Name, text.OneLine(s.way.File), result.Verdict, text.List(slices.Compact(names)))
}

func (s *Submission) passes(of int) string {
	if s.doesNotCompile {
		return "does not compile"
	}
	return fmt.Sprintf("passes %d of the first %s", s.passed, text.Count(of, "case"))
}

// tryOn counts the cases that this way passes. A judge error leaves the choice, and so the grade, open.
func (s *Submission) tryOn(ctx context.Context, first []*cases.Case) (passed int, err error) {
	if err := s.compile(ctx, s.build); err != nil {
		_, s.doesNotCompile = errors.AsType[*program.CompileError](err)
		return 0, err
	}
	tried := map[*cases.Case]CaseResult{}
	for i, outcome := range s.judgeAll(ctx, first, nil) {
		tried[first[i]] = outcome
		switch outcome.Verdict {
		case AC:
			passed++
		case JE:
			return 0, unjudged(first[i], outcome)
		}
	}
	s.tried = tried
	return passed, ctx.Err()
}

func unjudged(c *cases.Case, outcome CaseResult) error {
	name, why := inPublic(c, outcome)
	return &jury.Error{Summary: name + " could not be judged" + why,
		Log: strings.TrimSpace("case " + c.Name + ": " + outcome.Message + "\n" + outcome.StaffMessage)}
}

// inPublic returns as much of a case's name, and of its message after a colon, as students may read.
func inPublic(c *cases.Case, outcome CaseResult) (name, why string) {
	switch {
	case c.Group.Visibility() != "":
		return "a hidden case", ""
	case c.Group.Hidden || c.Secrets().Message != "":
		return "case " + c.Name, ""
	}
	return "case " + c.Name, ": " + outcome.Message
}
