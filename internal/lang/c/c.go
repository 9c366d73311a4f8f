// Package c is all that the grader knows of C and C++.
package c

import "grader/internal/lang"

// C is listed in package builtin.
var C = lang.Language{
	ID:       "c",
	Build:    &cBuild,
	Syntax:   &cGrammar,
	Calls:    &cCalling,
	Messages: &cMessages,
	Advice:   &cMistakes,
}

// CPP is listed in package builtin.
var CPP = lang.Language{
	ID:       "cpp",
	Build:    &cppBuild,
	Syntax:   &cppGrammar,
	Calls:    &cppCalling,
	Messages: &cMessages,
	Advice:   &cppMistakes,
}
