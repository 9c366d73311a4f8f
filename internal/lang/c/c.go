// Package c is all that the grader knows of C and C++.
package c

import (
	"strings"

	"grader/internal/base/text"
	"grader/internal/lang"
	"grader/internal/lang/diagnostic"
)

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

var cMessages = diagnostic.Format{
	Unknown: text.Pattern(`undefined reference to '(\w+)|'(\w+)' was not declared`),
	Missing: text.Pattern(`(?m):\d+: fatal error: (?:([^./]\S*): No such file or directory|'([^./]\S*)' file not found)$`),
	NoLibrary: func(name, log string) bool { // a header of C++, in C
		return !strings.Contains(name, ".") && includedByC().MatchString(log)
	},
}

var includedByC = text.Pattern(`\.c:\d+:\d+: fatal error: `)
