package cli

import (
	"errors"
	"fmt"

	"grader/internal/author"
	"grader/internal/build/program"
	"grader/internal/judge/jury"
	"grader/internal/submission"
	"grader/runner"
)

// The exit statuses.
const (
	statusOK          = 0
	statusFailed      = 1 // a submission or a check failed, or a case was refused
	statusUsage       = 2 // wrong use, or a bad problem file
	statusBroken      = 3 // our side broke
	statusInterrupted = 130
)

// statusError is an error whose status is not the default, statusBroken.
type statusError struct {
	status int
	error
}

func (e statusError) Unwrap() error { return e.error }

// Outcomes that the command's output has already explained, so they print nothing.
var (
	errFailed error = statusError{statusFailed, errors.New("")}
	errBroken error = statusError{statusBroken, errors.New("")}
)

// usage marks an error as the user's.
func usage(err error) error { return statusError{statusUsage, err} }

func usagef(format string, args ...any) error { return usage(fmt.Errorf(format, args...)) }

// verdictError is the outcome of a command that judged one submission.
func verdictError(verdict runner.Verdict) error {
	switch verdict {
	case runner.AC:
		return nil
	case runner.JE:
		return errBroken
	}
	return errFailed
}

func exitStatus(err error) int {
	if marked, ok := errors.AsType[statusError](err); ok {
		return marked.status
	}
	switch {
	case err == nil:
		return statusOK
	case is[*author.UsageError](err):
		return statusUsage
	case is[*jury.IllegalError](err):
		return statusFailed
	case is[*submission.UnusableError](err), is[*program.LanguageFileError](err),
		is[*runner.SelectionError](err), errors.Is(err, jury.ErrNoReference):
		return statusUsage
	}
	return statusBroken
}

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}
