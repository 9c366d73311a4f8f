// Package vitest holds Vitest.
package vitest

import (
	"embed"

	"grader/internal/judge/unittest/node"
	"grader/internal/submission"
)

//go:embed frameworks.yaml drivers
var embedded embed.FS

// Family is Vitest.
var Family = node.NewFamily("vitest", embedded, submission.Runtime{})
