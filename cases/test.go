package cases

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"grader/internal/base/digest"
	"grader/internal/base/text"
	"grader/internal/judge/jury"
	"grader/problems"
)

// Test returns a case made concrete. It is shared, so change only a copy.
func (s *Suite) Test(ctx context.Context, c *Case) (*jury.Test, error) {
	return c.test.Get(ctx, func() (*jury.Test, error) {
		t, err := s.Unanswered(ctx, c)
		if err != nil {
			return nil, err
		}
		var reply jury.Reply
		if s.HasAnswer(c) && c.Answer.Absent() || slices.ContainsFunc(c.Writes, problems.Written.ByReference) {
			solve := s.Jury.Answer
			if c.temporary {
				solve = s.Jury.Solve
			}
			if reply, err = solve(ctx, t); err != nil {
				return nil, err
			}
		}
		for i, w := range c.Writes {
			e, err := s.expectation(c, w.Expectation)
			if w.ByReference() {
				e, err = s.expected(c, reply.Files[i], w.Match)
			}
			if err != nil {
				return nil, err
			}
			t.Expect.Writes = append(t.Expect.Writes, e)
		}
		if s.HasAnswer(c) {
			err = s.addAnswer(ctx, c, t, reply.Output)
		}
		return t, err
	})
}

// addAnswer takes the stored answer, or else the reference's. One that cannot be text is compared by its bytes.
func (s *Suite) addAnswer(ctx context.Context, c *Case, t *jury.Test, solved []byte) (err error) {
	var answer jury.Data
	if c.Answer.Absent() {
		answer, err = s.tidy(c, "the reference's answer", solved, expectedText)
	} else {
		answer, err = s.Answer(ctx, c)
	}
	t.Expect.Answer = &answer
	if c.Match.Kind != "" || t.Compare.Mode == problems.Checker || t.Interactor != nil {
		return err
	}
	if binary, ok := errors.AsType[*binaryError](err); ok {
		t.Expect.Match.Kind = jury.Bytes
		answer, err = s.keep(c, binary.data)
	} else if err == nil {
		var head []byte
		if head, err = answer.Head(packedHead); c.isPacked(head) {
			t.Expect.Match.Kind = jury.Bytes
		}
	}
	return err
}

// Unanswered returns a case's test without its answer and written files, and so never runs the reference.
func (s *Suite) Unanswered(ctx context.Context, c *Case) (*jury.Test, error) {
	if summary, log, _ := strings.Cut(c.Unlisted, "\n"); summary != "" {
		return nil, &jury.Error{Summary: summary, Log: log}
	}
	input, err := s.Input(ctx, c)
	if err != nil {
		return nil, err
	}
	t := &jury.Test{
		Call: jury.Call{Input: input, Args: c.Args, Command: c.Command, IgnorePrompts: c.IgnorePrompts,
			Transcript: c.Transcript && c.TakesInput()},
		Expect:  jury.Expect{Match: c.Match, Exit: c.Exit},
		Compare: s.Rule(c), Interactor: s.Problem.Interactor,
		CheckerArgs: c.CheckerArgs, ValidatorArgs: c.ValidatorArgs, Worth: c.Group.Points,
	}
	s.Jury.Complete(t, c.Case)
	if c.Runs() {
		t.Call.Memcheck = c.Memcheck
	}
	if c.Group.Scoring != problems.All {
		t.Worth /= float64(len(c.Group.Cases))
	}
	for _, g := range c.Given {
		data, err := s.given(ctx, c, g.Data)
		if err != nil {
			return nil, err
		}
		t.Call.Given = append(t.Call.Given, jury.File{Name: g.Name, Data: data})
	}
	for _, w := range c.Writes {
		t.Call.Collect = append(t.Call.Collect, w.Name)
	}
	if c.Stderr != nil {
		stderr, err := s.expectation(c, *c.Stderr)
		if err != nil {
			return nil, err
		}
		t.Expect.Stderr = &stderr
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
		return nil, jury.ErrNoReference
	}
	// A case that reads nothing, or expects a failure, says little about how to call the reference.
	models := slices.DeleteFunc(slices.Clone(s.cases), func(c *Case) bool { return c.Exit != "" || c.Input.Absent() && c.Generate == nil })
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
			err = &jury.IllegalError{Reason: text.ErrNotText.Error()}
		} else if err == nil {
			err = s.Jury.Validate(ctx, t)
		}
		if err == nil {
			reply, err := s.Jury.Solve(ctx, t)
			return reply.Output, err
		} else if _, illegal := errors.AsType[*jury.IllegalError](err); !illegal {
			return nil, err
		}
		refusal = cmp.Or(refusal, err)
	}
	return nil, refusal
}

// Input returns a case's input as programs get it.
func (s *Suite) Input(ctx context.Context, c *Case) (jury.Data, error) {
	return c.input.Get(ctx, func() (jury.Data, error) {
		if c.Generate == nil && c.Input.Absent() {
			return jury.Data{}, nil
		} else if c.Generate == nil {
			return s.stored(c, c.Input, true)
		}
		generate := s.Jury.Generated
		if c.temporary {
			generate = s.Jury.Generate
		}
		data, err := generate(ctx, *c.Generate)
		if err != nil {
			return jury.Data{}, err
		}
		return s.tidy(c, "the generated input", data, inputText)
	})
}

// Answer returns the stored answer, or else the reference's. It is empty for a case that has neither.
func (s *Suite) Answer(ctx context.Context, c *Case) (jury.Data, error) {
	if !c.Answer.Absent() {
		return c.answer.Get(ctx, func() (jury.Data, error) { return s.stored(c, c.Answer, false) })
	}
	if !s.HasAnswer(c) {
		return jury.Data{}, nil
	}
	t, err := s.Test(ctx, c)
	if err != nil {
		return jury.Data{}, err
	}
	return *t.Expect.Answer, nil
}

// HasAnswer is false for a case whose output is not checked, or that a checker or an interactor judges from its input alone.
func (s *Suite) HasAnswer(c *Case) bool {
	p := s.Problem
	judgedFromInput := p.Interactor != nil || p.Reference == nil && s.Rule(c).Mode == problems.Checker
	return !c.Answer.Absent() || c.Match.Kind != problems.Any && !judgedFromInput
}

// Rule says how a case's output is compared.
func (s *Suite) Rule(c *Case) problems.Compare {
	if c.Compare != nil {
		return *c.Compare
	}
	return s.Problem.Compare
}
