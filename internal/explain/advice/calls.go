package advice

import (
	"strings"

	"grader/internal/judge/calls"
)

// Nothing is the Got of a call that returned no value.
const Nothing = "None"

// ReadAsCall takes the case's input for a call, and puts values in place of the effects in Want and Got.
func (c *Case) ReadAsCall() {
	code := strings.TrimSpace(c.Input)
	names := append(calls.CalledNames(code[strings.LastIndexByte(code, '\n')+1:]), "the function")
	c.Function, c.Want, c.Got = names[0], returned(c.Want), returned(c.Got)
	c.Comparable = c.Comparable && c.Want != "" && c.Got != ""
}

// returned is the value in a call's effect, or "" if there is more or less to the effect than that.
func returned(effect string) string {
	e, err := calls.ParseEffect(effect)
	switch {
	case err != nil || !e.Returns || len(e.Leaves) > 0:
		return ""
	case e.Value == nil:
		return Nothing
	}
	return calls.Format(e.Value)
}
