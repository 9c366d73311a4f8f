package golang

import (
	"grader/internal/base/text"
	"grader/internal/lang/diagnostic"
)

var messages = diagnostic.Format{
	Crash:   text.Pattern(`(?m)^((?:panic|fatal error): .+)$`),
	Frame:   text.Pattern(`(?m)^\t([^:\n]+\.go):(\d+)`),
	Unknown: text.Pattern(`undefined: (\w+)`),
	Missing: text.Pattern(`: could not import (\S+)`),
}
