package javascript

import (
	"grader/internal/base/text"
	"grader/internal/lang/diagnostic"
)

var messages = diagnostic.Format{
	Crash:   text.Pattern(`(?m)^([\w.]*(?:Error|Exception)(?: \[\w+\])?(?:: .*)?)$`),
	Frame:   text.Pattern(`(?m)^ +at (?:.*\()?([^():\n]+):(\d+):\d+\)?$`),
	Unknown: text.Pattern(`(\w+) is not (?:defined|a function)`),
	Missing: text.Pattern(`Cannot find (?:module|package) '([\w@][^']*)'`),
}
