// Package python is all that the grader knows of Python.
package python

import (
	"grader/internal/base/text"
	"grader/internal/lang"
	"grader/internal/lang/diagnostic"
)

// Language is listed in package builtin.
var Language = lang.Language{
	ID:       "python",
	Build:    &build,
	Syntax:   &grammar,
	Calls:    &calling,
	Messages: &messages,
	Advice:   &mistakes,
}

var messages = diagnostic.Format{
	Position:       text.Pattern(`^\s*File "(.+?)", line (\d+)()`),
	Unindented:     true,
	Crash:          text.Pattern(`(?m)^([\w.]*(?:Error|Exception)(?:: .*)?)$`),
	Frame:          text.Pattern(`(?m)^ +File "([^"\n]+)", line (\d+)`),
	OutermostFirst: "most recent call last",
	Unknown:        text.Pattern(`name '(\w+)' is not defined|cannot import name '(\w+)'|module '\w+' has no attribute '(\w+)'`),
	Missing:        text.Pattern(`(?m)(?:ModuleNotFoundError|/python[\d.]*): No module named '?([\w.]+)(?:$|'$|'[^;])`),
}
