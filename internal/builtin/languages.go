// Package builtin lists what the grader knows without being told. The command imports it for its effect, as do tests.
package builtin

import (
	"grader/internal/lang"
	"grader/internal/lang/bash"
	"grader/internal/lang/c"
	"grader/internal/lang/golang"
	"grader/internal/lang/java"
	"grader/internal/lang/javascript"
	"grader/internal/lang/plain"
	"grader/internal/lang/python"
	"grader/internal/lang/ruby"
	"grader/internal/lang/rust"
)

func init() { lang.Register(languages()...) }

func languages() []lang.Language {
	return []lang.Language{
		c.C,
		c.CPP,
		golang.Language,
		java.Language,
		python.Language,
		javascript.Language,
		rust.Language,
		bash.Language,
		plain.TypeScript,
		plain.CSharp,
		plain.Kotlin,
		plain.Haskell,
		plain.OCaml,
		plain.R,
		ruby.Language,
		plain.SQL,
	}
}
