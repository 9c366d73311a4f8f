// Package java is all that the grader knows of Java.
package java

import (
	"strings"

	"grader/internal/base/text"
	"grader/internal/lang"
	"grader/internal/lang/diagnostic"
)

// Language is listed in package builtin.
var Language = lang.Language{
	ID:       "java",
	Build:    &build,
	Syntax:   &grammar,
	Calls:    &calling,
	Messages: &messages,
	Advice:   &mistakes,
}

var messages = diagnostic.Format{
	Unindented: true,
	Crash:      text.Pattern(`(?m)^Exception in thread "[^"]*" (.+)$`),
	Frame:      text.Pattern(`(?m)^\s+at [\w.$<>]+\(([^():\n]+):(\d+)\)`), // the JDK's own frames have a module and a slash
	CausedBy:   "Caused by: ",
	Unknown:    text.Pattern(`symbol: +method (\w+)`),
	Missing:    text.Pattern(`(?m): error: package ([a-z]\w*(?:\.\w+)+) does not exist$`),
	NoLibrary:  func(name, _ string) bool { return strings.HasPrefix(name, "java.") },
}
