// Package golang is all that the grader knows of Go.
package golang

import (
	"grader/internal/base/text"
	"grader/internal/explain/advice"
	"grader/internal/lang"
	"grader/internal/lang/diagnostic"
)

// Language is listed in package builtin.
var Language = lang.Language{
	ID:       "go",
	Build:    &build,
	Syntax:   &grammar,
	Calls:    &calling,
	Messages: &messages,
	Advice:   &mistakes,
}

var messages = diagnostic.Format{
	Crash:   text.Pattern(`(?m)^((?:panic|fatal error): .+)$`),
	Frame:   text.Pattern(`(?m)^\t([^:\n]+\.go):(\d+)`),
	Unknown: text.Pattern(`undefined: (\w+)`),
	Missing: text.Pattern(`: could not import (\S+)`),
}

var mistakes = advice.Language{Format: advice.PrintfFormat, StackSignal: "QUIT"}
