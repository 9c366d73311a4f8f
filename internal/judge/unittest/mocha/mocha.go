// Package mocha holds Mocha.
package mocha

import (
	"embed"

	"grader/internal/judge/unittest/node"
)

//go:embed frameworks.yaml drivers
var embedded embed.FS

// Family is Mocha.
var Family = node.NewFamily("mocha", embedded)
