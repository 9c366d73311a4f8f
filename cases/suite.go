// Package cases makes a problem's cases concrete: it reads or generates each
// input, and has the reference answer those that have no stored answer.
package cases

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"grader/internal/base/memo"
	"grader/internal/base/suggest"
	"grader/internal/build/program"
	"grader/internal/judge/jury"
	"grader/problems"
)

// Suite is a problem's cases on this machine. Each is made once, when first asked for. It is safe for concurrent use.
type Suite struct {
	Problem  *problems.Problem
	Host     *program.Host
	Jury     *jury.Jury
	Warnings []string

	cases  []*Case
	store  dataStore
	files  memo.Map[jury.Data] // given ones
	digest memo.Once[string]
}

// Case is one test of a suite.
type Case struct {
	*problems.Case
	Group *problems.Group

	temporary     bool // not of the problem, so nothing of it is kept
	input, answer memo.Once[jury.Data]
	test          memo.Once[*jury.Test]
	key           memo.Once[string]
}

// Open is OpenContext for a caller that is never cancelled.
func Open(host *program.Host, p *problems.Problem) (*Suite, error) {
	return OpenContext(context.Background(), host, p)
}

// OpenContext returns a problem's suite, once p has the tests that its solutions show. An error is a fault of the problem.
func OpenContext(ctx context.Context, host *program.Host, p *problems.Problem) (*Suite, error) {
	host, err := HostFor(host, p)
	if err == nil {
		err = listTests(ctx, host, p)
	}
	if err != nil {
		return nil, err
	}
	s := &Suite{Problem: p, Host: host, Jury: jury.New(host, p)}
	if err := s.checkLanguages(); err != nil {
		return nil, err
	}
	for g := range p.Groups {
		group := &p.Groups[g]
		for c := range group.Cases {
			s.cases = append(s.cases, &Case{Case: &group.Cases[c], Group: group})
		}
	}
	return s, nil
}

// checkLanguages catches a mistyped id, which would silently cost a language its limits or its driver.
func (s *Suite) checkLanguages() error {
	known := append(s.Host.LanguageIDs(), program.Executable)
	for _, id := range slices.Concat(s.Problem.Allow, slices.Sorted(maps.Keys(s.Problem.Languages))) {
		if slices.Contains(known, id) {
			continue
		}
		complaint := fmt.Sprintf("%s names the language %q, which is not one of %s", s.Problem.Name, id, strings.Join(known, ", "))
		if hint := suggest.Hint(id, known); hint != "" && s.Problem.Spec != "" {
			return fmt.Errorf("%s; %s", complaint, hint)
		}
		s.Warnings = append(s.Warnings, complaint)
	}
	return nil
}

// Close frees the suite's temporary data.
func (s *Suite) Close() error {
	s.Jury.Close()
	return s.store.close()
}

// Cases lists the cases in file order.
func (s *Suite) Cases() []*Case { return s.cases }

// Trial returns a visible case that is not one of the problem's. Without a stored answer, the reference gives one.
func Trial(c problems.Case) *Case {
	return &Case{Case: &c, Group: &problems.Group{Points: 1, Scoring: problems.All}, temporary: true}
}
