package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"grader/cases"
	"grader/internal/jury"
	"grader/internal/program"
	"grader/internal/text"
)

// decidingCases is more than a scratch main is likely to match by printing its examples.
const decidingCases = 5

// choose keeps the way that passes more of the first visible cases; the file's own entry point on a tie.
func choose(ctx context.Context, own, driven *Submission) (*Submission, error) {
	all := own.suite.Cases()
	first := slices.DeleteFunc(slices.Clone(all), func(c *cases.Case) bool { return c.Group.Hidden })
	if len(first) == 0 {
		first = all
	}
	first = first[:min(len(first), decidingCases)]

	ownPassed, ownErr := own.tryOn(ctx, first)
	if ownErr != nil && ownPassed != doesNotCompile {
		return own, ownErr
	}
	if ownPassed == len(first) {
		own.notes = append(own.notes, "ran as a program, not through the driver: it passes the first cases that way")
		return own, nil
	}
	drivenPassed, err := driven.tryOn(ctx, first)
	if err != nil && drivenPassed != doesNotCompile {
		return driven, err
	}
	tally := fmt.Sprintf("as a program it %s, and through the driver it %s", passes(ownPassed, len(first)), passes(drivenPassed, len(first)))
	if drivenPassed > ownPassed {
		driven.notes = append(driven.notes, "ran as a function: "+tally)
		return driven, nil
	}
	if ownErr == nil {
		own.notes = append(own.notes, "ran as a program: "+tally)
	}
	return own, ownErr
}

const doesNotCompile = -1

func passes(passed, of int) string {
	if passed == doesNotCompile {
		return "does not compile"
	}
	return fmt.Sprintf("passes %d of the first %s", passed, text.Count(of, "case"))
}

// tryOn counts the cases that this way passes. A judge error leaves the choice, and so the grade, open.
func (s *Submission) tryOn(ctx context.Context, first []*cases.Case) (passed int, err error) {
	if err := s.compile(ctx, s.build); err != nil {
		if refused := new(program.CompileError); errors.As(err, &refused) {
			passed = doesNotCompile
		}
		return passed, err
	}
	tried := map[*cases.Case]CaseResult{}
	for i, outcome := range s.judgeAll(ctx, first, nil) {
		tried[first[i]] = outcome
		switch outcome.Verdict {
		case AC:
			passed++
		case JE:
			return 0, &jury.Error{Summary: fmt.Sprintf("case %s could not be judged%s", outcome.Name, ifVisible(outcome)),
				Log: strings.TrimSpace(outcome.Message + "\n" + outcome.StaffMessage)}
		}
	}
	s.tried = tried
	return passed, ctx.Err()
}

func ifVisible(outcome CaseResult) string {
	if outcome.Hidden {
		return ""
	}
	return ": " + outcome.Message
}
