// Package javascript is all that the grader knows of JavaScript.
package javascript

import (
	"grader/internal/base/text"
	"grader/internal/explain/advice"
	"grader/internal/lang"
	"grader/internal/lang/diagnostic"
)

// Language is listed in package builtin.
var Language = lang.Language{
	ID:       "javascript",
	Build:    &build,
	Syntax:   &grammar,
	Calls:    &calling,
	Messages: &messages,
	Advice:   &mistakes,
}

var messages = diagnostic.Format{
	Crash:   text.Pattern(`(?m)^([\w.]*(?:Error|Exception)(?: \[\w+\])?(?:: .*)?)$`),
	Frame:   text.Pattern(`(?m)^ +at (?:.*\()?([^():\n]+):(\d+):\d+\)?$`),
	Unknown: text.Pattern(`(\w+) is not (?:defined|a function)`),
	Missing: text.Pattern(`Cannot find (?:module|package) '([\w@][^']*)'`),
}

var mistakes = advice.Language{SpecialSpaces: true, StackSignal: "INT", StackEnv: "NODE_OPTIONS=--trace-sigint"}
