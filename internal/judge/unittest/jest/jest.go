// Package jest holds Jest.
package jest

import (
	"embed"
	"strings"

	"grader/internal/judge/unittest/node"
	"grader/internal/submission"
)

//go:embed frameworks.yaml drivers
var embedded embed.FS

// Family is Jest. Its driver takes the flag back from a project that compiles its modules.
var Family = node.NewFamily("jest", embedded, submission.Runtime{
	RunFlags: []string{"--experimental-vm-modules"},
	// Jest loads each of its parts only when it is needed.
	Preload: strings.Fields(`@jest/core @jest/console @jest/fake-timers @jest/test-result @jest/test-sequencer @jest/transform
		jest-circus/runner jest-config jest-docblock jest-environment-node jest-haste-map jest-message-util jest-mock jest-resolve
		jest-runner jest-runtime jest-snapshot jest-util jest-validate jest-watcher
		anymatch chalk emittery fb-watchman micromatch p-limit parse-json picomatch pretty-format source-map-support walker
		@jest/pattern @sinonjs/fake-timers detect-newline fast-json-stable-stringify pirates strip-bom strip-json-comments`),
})
