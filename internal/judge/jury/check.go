package jury

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"

	"grader/internal/base/digest"
	"grader/internal/sandbox"
	"grader/problems"
)

// ErrOwnAnswer is the Cause of an *Error when the checkers reject a test's own answer: then they, or it, cannot be trusted.
var ErrOwnAnswer = errors.New("the checker rejects this case's own answer")

// CheckOutput rules on an output by the checkers, and makes sure that they accept the answer.
func (j *Jury) CheckOutput(ctx context.Context, t *Test, output []byte) (Ruling, error) {
	ruling, err := j.check(ctx, t, sandbox.Input{Data: output})
	if err != nil {
		return Ruling{}, err
	}
	if answer := t.Answer(); t.answerMustPass() && answer.Open == nil && bytes.Equal(output, answer.Data) {
		err = ruling.ofOwnAnswer()
	} else {
		err = j.ConfirmAnswer(ctx, t)
	}
	return ruling.explained("the checker rejected the output"), err
}

// check asks each checker in turn, until one rejects.
func (j *Jury) check(ctx context.Context, t *Test, output sandbox.Input) (Ruling, error) {
	all := Ruling{Verdict: AC}
	input, answer := t.Call.Input.Input, t.Answer().Input
	for _, checker := range t.Compare.Checkers {
		r := role{"checker", checker}
		args, files := []string{sandbox.FilePath(0), sandbox.FilePath(1), "./"}, []sandbox.Input{input, answer}
		stdin := output
		if r.Protocol == problems.Testlib {
			args[2], files, stdin = sandbox.FilePath(2), []sandbox.Input{input, output, answer}, sandbox.Input{}
		}
		c, err := j.command(ctx, r, slices.Concat(args, r.Args, t.CheckerArgs)...)
		if err != nil {
			return Ruling{}, err
		}
		c.Stdin, c.Files, c.Collect = stdin, files, kattisFeedback
		usage, err := j.runOwn(ctx, r, c)
		if err != nil {
			return Ruling{}, err
		}
		ruling, err := j.ruling(r, usage, t.Worth)
		if err != nil || ruling.Verdict != AC {
			return ruling, err
		}
		all.Credit = cmp.Or(ruling.Credit, all.Credit)
		all.Message, all.StaffMessage = cmp.Or(ruling.Message, all.Message), cmp.Or(ruling.StaffMessage, all.StaffMessage)
	}
	return all, nil
}

func (t *Test) answerMustPass() bool {
	return t.UsesChecker() && t.Expect.Answer != nil && !t.Compare.AnswerIsData && t.Interactor == nil
}

// ConfirmAnswer fails with ErrOwnAnswer when the checkers reject an answer that they should accept.
func (j *Jury) ConfirmAnswer(ctx context.Context, t *Test) error {
	if !t.answerMustPass() {
		return nil
	}
	judges, err := j.JudgesKey(ctx, t)
	if err != nil {
		return err
	}
	key, err := t.Key()
	if err != nil {
		return err
	}
	_, err = j.Remember(digest.Of("confirmed", judges, key), func() ([]byte, error) {
		ruling, err := j.check(ctx, t, t.Answer().Input)
		if err != nil {
			return nil, err
		}
		return nil, ruling.ofOwnAnswer()
	})
	return err
}

func (r Ruling) ofOwnAnswer() error {
	if r.Verdict == AC {
		return nil
	}
	return &Error{Summary: ErrOwnAnswer.Error(), Log: cmp.Or(r.StaffMessage, r.Message), Cause: ErrOwnAnswer}
}

// explained gives a rejection words, when the program that made it gave none.
func (r Ruling) explained(rejection string) Ruling {
	if r.Verdict != AC {
		r.Message = cmp.Or(r.Message, rejection)
	}
	return r
}

// JudgesKey covers a test's checkers and interactor as they are built here. It is empty when there are none.
func (j *Jury) JudgesKey(ctx context.Context, t *Test) (string, error) {
	keys := ""
	for i, judge := range t.Judges() {
		r := role{"checker", judge}
		if i == len(t.Compare.Checkers) {
			r.title = "interactor"
		}
		key, err := j.key(ctx, r)
		if err != nil {
			return "", err
		}
		keys += key
	}
	return keys, nil
}
