package python

import (
	"grader/internal/base/text"
	"grader/internal/lang/diagnostic"
)

var messages = diagnostic.Format{
	Position:       text.Pattern(`^\s*File "(.+?)", line (\d+)()`),
	Unindented:     true,
	Crash:          text.Pattern(`(?m)^([\w.]*(?:Error|Exception)(?:: .*)?)$`),
	Frame:          text.Pattern(`(?m)^ +File "([^"\n]+)", line (\d+)`),
	OutermostFirst: "most recent call last",
	Missing:        text.Pattern(`(?m)ModuleNotFoundError: No module named '([\w.]+)'(?:$|[^;])`),
}
