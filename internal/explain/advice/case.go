package advice

import (
	"strings"

	"grader/internal/judge/calls"
	"grader/internal/judge/jury"
)

// Case is a visible case that ran the program.
type Case struct {
	Name     string
	Function string // that it calls, if it does
	Verdict  jury.Verdict
	Message  string
	Stderr   string
	ExitCode int
	Signal   string

	Input, Want, Got string // at most MostText of each
	InputSize        int64
	OtherInput       bool // the program gets more than Input, such as files
	Comparable       bool // Want and Got are whole, and should have been alike
	Right            bool // the output is right, though the program did not end well
}

// ExitedQuietly reports whether the program failed only by its exit status.
func (c *Case) ExitedQuietly() bool {
	return c.Verdict == jury.RE && c.ExitCode != 0 && c.Signal == "" && c.Stderr == ""
}

// Nothing is the Got of a call that returned no value.
const Nothing = "None"

// ReadAsCall takes the case's input for a call, and puts values in place of the effects in Want and Got.
func (c *Case) ReadAsCall() {
	Code := strings.TrimSpace(c.Input)
	names := append(calls.CalledNames(Code[strings.LastIndexByte(Code, '\n')+1:]), "the function")
	c.Function, c.Want, c.Got = names[0], ResultIn(c.Want), ResultIn(c.Got)
	c.Comparable = c.Comparable && c.Want != "" && c.Got != ""
}

// ResultIn is the value in a call's effect, or "" if there is more or less to the effect than that.
func ResultIn(effect string) string {
	e, err := calls.ParseEffect(effect)
	switch {
	case err != nil || !e.Returns || len(e.Leaves) > 0:
		return ""
	case e.Value == nil:
		return Nothing
	}
	return calls.Format(e.Value)
}
