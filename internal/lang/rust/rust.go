// Package rust is all that the grader knows of Rust.
package rust

import (
	"slices"

	"grader/internal/base/text"
	"grader/internal/explain/advice"
	"grader/internal/lang"
	"grader/internal/lang/diagnostic"
)

// Language is listed in package builtin.
var Language = lang.Language{
	ID:       "rust",
	Build:    &build,
	Syntax:   &grammar,
	Calls:    &calling,
	Messages: &messages,
	Advice:   &mistakes,
}

var messages = diagnostic.Format{
	Position:  text.Pattern(`^\s*--> (.+?):(\d+):(\d+)$`),
	TextAbove: true,
	// Before 1.73 the message stood in quotes, ahead of the place.
	Crash:   text.Pattern(`(?m)^thread '.*panicked at (?:.*:\d+:\n(.+)|'(.+)', .*)$`),
	Frame:   text.Pattern(`panicked at (?:'.*', )?([^:\n]+):(\d+):\d+`),
	Unknown: text.Pattern(`cannot find function '(\w+)'`),
	Missing: text.Pattern("(?m)^error.*: (?:can't find crate for|unresolved import) `([a-z_0-9]+)[`:]|" +
		"(?:undeclared|unlinked) crate[a-z ]* `([a-z_0-9]+)`"),
	// Nothing that can be installed has the language's own names, and rustc says when a path is only mistyped or lacks its `use`.
	NoLibrary: func(name, log string) bool {
		return slices.Contains([]string{"std", "core", "crate", "self", "super"}, name) ||
			text.ContainsAny(log, "help: consider importing", "crate or module with a similar name")
	},
}

// Rust has no signal that makes it print its stack, and needs only the shared rules.
var mistakes = advice.Language{}
