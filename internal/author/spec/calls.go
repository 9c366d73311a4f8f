package spec

import (
	"strings"

	"grader/internal/judge/calls"
	"grader/problems"
)

// functionCall returns the entries of a case that calls a function.
func functionCall(c problems.Case) fields {
	var f, leaves fields
	f.add("call", oneLine(strings.TrimSpace(c.Input.Text)))
	effect, _ := calls.ParseEffect(c.Answer.Text) // the loader or the jury wrote it
	f.words("raises", effect.Exceptions)
	f.addIf(effect.Raises && len(effect.Exceptions) == 0, "raises", "true")
	f.addIf(effect.Returns, "returns", oneLine(calls.Format(effect.Value)))
	for _, left := range effect.Leaves {
		leaves.add(Word(left.Name), oneLine(calls.Format(left.Value)))
	}
	f.addIf(len(leaves) > 0, "leaves", FlowMap(leaves))
	return f
}
