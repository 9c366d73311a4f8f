package cli

import (
	"fmt"
	"path"
	"strings"

	"grader/internal/build/langfile"
	"grader/problems"
)

// buildText says what a student needs to know of a language's build settings. It is empty for the built-in ones.
func buildText(l problems.Language) string {
	var parts []string
	if l.Keys["build"] == langfile.Make {
		parts = append(parts, fmt.Sprint("make, which must leave ", l.Keys["program"]))
	}
	if l.Keys["build"] == langfile.None {
		parts = append(parts, "each case's own command")
	}
	commands, _ := l.Keys["build"].([][]string)
	for _, command := range commands {
		parts = append(parts, strings.Join(command, " "))
	}
	for _, key := range []string{"tool", "flags", "run", "run_flags", "env"} {
		switch words, stated := l.Keys[key].([]string); {
		case len(words) > 0:
			parts = append(parts, key+" "+strings.Join(words, " "))
		case stated:
			parts = append(parts, "no "+key)
		}
	}
	var jars []string
	for _, jar := range l.Classpath {
		jars = append(jars, path.Base(jar.File))
	}
	if len(jars) > 0 {
		parts = append(parts, "class path "+strings.Join(jars, ", "))
	}
	return strings.Join(parts, "; ")
}
