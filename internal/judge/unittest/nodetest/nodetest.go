// Package nodetest holds node:test, which comes with Node.
package nodetest

import (
	"embed"

	"grader/internal/judge/unittest/node"
	"grader/internal/submission"
)

//go:embed frameworks.yaml drivers
var embedded embed.FS

// Family is node:test. Its own report would pass for what the tests print.
var Family = node.NewFamily("node", embedded, submission.Runtime{
	RunFlags: []string{"--test-reporter=dot", "--test-reporter-destination=/dev/null"},
})
