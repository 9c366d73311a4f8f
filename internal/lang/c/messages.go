package c

import (
	"strings"

	"grader/internal/base/text"
	"grader/internal/lang/diagnostic"
)

var cMessages = diagnostic.Format{
	Unknown: text.Pattern(`undefined reference to '(\w+)|'(\w+)' was not declared`),
	Missing: text.Pattern(`(?m):\d+: fatal error: (?:([^./]\S*): No such file or directory|'([^./]\S*)' file not found)$`),
	NoLibrary: func(name, log string) bool { // a header of C++, in C
		return !strings.Contains(name, ".") && includedByC().MatchString(log)
	},
}

var includedByC = text.Pattern(`\.c:\d+:\d+: fatal error: `)
