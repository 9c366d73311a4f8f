// Package python is all that the grader knows of Python.
package python

import "grader/internal/lang"

// Language is listed in package builtin.
var Language = lang.Language{
	ID:       "python",
	Build:    &build,
	Syntax:   &grammar,
	Calls:    &calling,
	Messages: &messages,
	Advice:   &mistakes,
}
