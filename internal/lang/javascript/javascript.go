// Package javascript is all that the grader knows of JavaScript.
package javascript

import "grader/internal/lang"

// Language is listed in package builtin.
var Language = lang.Language{
	ID:       "javascript",
	Build:    &build,
	Syntax:   &grammar,
	Calls:    &calling,
	Messages: &messages,
	Advice:   &mistakes,
}
