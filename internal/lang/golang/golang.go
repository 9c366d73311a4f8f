// Package golang is all that the grader knows of Go.
package golang

import "grader/internal/lang"

// Language is listed in package builtin.
var Language = lang.Language{
	ID:       "go",
	Build:    &build,
	Syntax:   &grammar,
	Calls:    &calling,
	Messages: &messages,
	Advice:   &mistakes,
}
