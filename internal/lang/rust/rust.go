// Package rust is all that the grader knows of Rust.
package rust

import "grader/internal/lang"

// Language is listed in package builtin.
var Language = lang.Language{
	ID:       "rust",
	Build:    &build,
	Syntax:   &grammar,
	Calls:    &calling,
	Messages: &messages,
	Advice:   &mistakes,
}
