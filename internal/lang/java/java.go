// Package java is all that the grader knows of Java.
package java

import "grader/internal/lang"

// Language is listed in package builtin.
var Language = lang.Language{
	ID:       "java",
	Build:    &build,
	Syntax:   &grammar,
	Calls:    &calling,
	Messages: &messages,
	Advice:   &mistakes,
}
