// Package lang says what a built-in language is made of. Each folder beside this file holds one, and package builtin lists them.
package lang

import (
	"grader/internal/build/program"
	"grader/internal/explain/advice"
	"grader/internal/judge/calls"
	"grader/internal/lang/diagnostic"
	"grader/internal/lang/syntax"
)

// Language is all that the grader knows of one. Only ID and Build are needed.
type Language struct {
	ID       string
	Build    *program.Builtin   // its YAML, how its files are arranged, its warm runtime, and how exports install it
	Syntax   *syntax.Language   // how its source is read
	Calls    *calls.Language    // how its functions are found and called
	Messages *diagnostic.Format // what its compiler and its crashes print
	Advice   *advice.Language   // the mistakes that are usual in it
}

// Register hands each part of a language to the package that uses it. It is called before main starts.
func Register(languages ...Language) {
	for _, l := range languages {
		program.Register(l.ID, l.Build)
		if l.Syntax != nil {
			syntax.Register(l.ID, l.Syntax)
		}
		if l.Calls != nil {
			calls.Register(l.ID, l.Calls)
		}
		if l.Messages != nil {
			diagnostic.Register(l.ID, l.Messages)
		}
		if l.Advice != nil {
			advice.Register(l.ID, l.Advice)
		}
	}
}
