// Package vitest holds Vitest.
package vitest

import (
	"embed"

	"grader/internal/judge/unittest/node"
)

//go:embed frameworks.yaml drivers
var embedded embed.FS

// Family is Vitest.
var Family = node.NewFamily("vitest", embedded)
