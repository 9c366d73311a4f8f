package cases

import (
	"cmp"
	"context"
	"errors"

	"grader/internal/digest"
	"grader/internal/jury"
	"grader/internal/text"
	"grader/problems"
)

// Test returns a case made concrete. It is shared, so change only a copy.
func (s *Suite) Test(ctx context.Context, c *Case) (*jury.Test, error) {
	return c.test.Get(ctx, func() (*jury.Test, error) {
		t, err := s.Unanswered(ctx, c)
		if err != nil || !s.HasAnswer(c) {
			return t, err
		}
		answer, err := s.Answer(ctx, c)
		t.Expect.Answer = &answer
		return t, err
	})
}

// Unanswered returns a case's test without what it expects, and so never runs the reference.
func (s *Suite) Unanswered(ctx context.Context, c *Case) (*jury.Test, error) {
	input, err := s.Input(ctx, c)
	if err != nil {
		return nil, err
	}
	t := &jury.Test{Call: jury.Call{Input: input}, Compare: s.Rule(c), Interactor: s.Problem.Interactor,
		CheckerArgs: c.CheckerArgs, ValidatorArgs: c.ValidatorArgs, Worth: c.Group.Points}
	if c.Group.Scoring != problems.All {
		t.Worth /= float64(len(c.Group.Cases))
	}
	for _, judge := range t.Judges() {
		t.JudgeSources = append(t.JudgeSources, s.Jury.SourceKey(ctx, judge.Path))
	}
	return t, nil
}

// CaseDigest is the key of a case's test.
func (s *Suite) CaseDigest(ctx context.Context, c *Case) (string, error) {
	return c.key.Get(ctx, func() (string, error) {
		t, err := s.Test(ctx, c)
		if err != nil {
			return "", err
		}
		return t.Key()
	})
}

// Solve returns the reference's answer to an input that would be legal in some case.
func (s *Suite) Solve(ctx context.Context, input []byte) ([]byte, error) {
	if s.Problem.Reference == nil {
		return nil, ErrNoReference
	}
	models := s.cases
	if len(models) == 0 {
		models = []*Case{Trial(problems.Case{})}
	}
	var refusal error
	tried := map[string]bool{}
	for _, model := range models {
		rules := digest.Of(model.Raw, model.ValidatorArgs)
		if tried[rules] {
			continue
		}
		tried[rules] = true
		t, err := s.Unanswered(ctx, Trial(model.WithInput(input)))
		if errors.Is(err, text.ErrNotText) {
			err = &IllegalError{Reason: text.ErrNotText.Error()}
		} else if err == nil {
			err = s.Jury.Validate(ctx, t)
		}
		if err == nil {
			return s.Jury.Solve(ctx, t.Call)
		} else if _, illegal := errors.AsType[*IllegalError](err); !illegal {
			return nil, err
		}
		refusal = cmp.Or(refusal, err)
	}
	return nil, refusal
}

// Input returns a case's input as programs get it.
func (s *Suite) Input(ctx context.Context, c *Case) (Data, error) {
	return c.input.Get(ctx, func() (Data, error) {
		if c.Generate == nil {
			return s.stored(c, c.Input, true)
		}
		generate := s.Jury.Generated
		if c.temporary {
			generate = s.Jury.Generate
		}
		data, err := generate(ctx, *c.Generate)
		if err != nil {
			return Data{}, err
		}
		return s.tidy(c, "the generated input", data, true)
	})
}

// Answer returns the stored answer, or else the reference's. A case that a checker or
// an interactor judges may have neither, and its answer is empty.
func (s *Suite) Answer(ctx context.Context, c *Case) (Data, error) {
	return c.answer.Get(ctx, func() (Data, error) {
		if !c.Answer.Absent() {
			return s.stored(c, c.Answer, false)
		}
		if !s.HasAnswer(c) {
			return Data{}, nil
		}
		t, err := s.Unanswered(ctx, c)
		if err != nil {
			return Data{}, err
		}
		solve := s.Jury.Answer
		if c.temporary {
			solve = s.Jury.Solve
		}
		data, err := solve(ctx, t.Call)
		if err != nil {
			return Data{}, err
		}
		return s.tidy(c, "the reference's answer", data, false)
	})
}

// HasAnswer is false for a case that a checker or an interactor judges from its input alone.
func (s *Suite) HasAnswer(c *Case) bool {
	p := s.Problem
	return !c.Answer.Absent() || p.Interactor == nil && (p.Reference != nil || s.Rule(c).Mode != problems.Checker)
}

// Rule says how a case's output is compared.
func (s *Suite) Rule(c *Case) problems.Compare {
	if c.Compare != nil {
		return *c.Compare
	}
	return s.Problem.Compare
}
