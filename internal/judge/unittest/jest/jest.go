// Package jest holds Jest.
package jest

import (
	"embed"

	"grader/internal/judge/unittest/node"
)

//go:embed frameworks.yaml drivers
var embedded embed.FS

// Family is Jest. Its driver takes the flag back from a project that compiles its modules.
var Family = node.NewFamily("jest", embedded, "--experimental-vm-modules")
