// Package bash is all that the grader knows of Bash: enough to run whole programs.
package bash

import (
	_ "embed"

	"grader/internal/build/program"
	"grader/internal/lang"
)

//go:embed build.yaml
var buildYAML string

// Language is listed in package builtin.
var Language = lang.Language{
	ID: "bash",
	Build: &program.Builtin{
		YAML:         buildYAML,
		Installer:    program.Installer{Check: "bash --version", Script: "apt_install bash"},
		LastResort:   true,
		OftenAHelper: true,
		Script:       true,
	},
}
