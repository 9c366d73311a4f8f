// Package mocha holds Mocha.
package mocha

import (
	"embed"

	"grader/internal/judge/unittest/node"
	"grader/internal/submission"
)

//go:embed frameworks.yaml drivers
var embedded embed.FS

// Family is Mocha.
var Family = node.NewFamily("mocha", embedded, submission.Runtime{Preload: []string{"mocha", "mocha/lib/cli/options"}})
