package builtin

import (
	"grader/internal/platform"
	"grader/internal/platform/autolab"
	"grader/internal/platform/blackboard"
	"grader/internal/platform/brightspace"
	"grader/internal/platform/canvas"
	"grader/internal/platform/classroom50"
	"grader/internal/platform/git"
	"grader/internal/platform/gradescope"
	"grader/internal/platform/moodle"
)

func init() {
	platform.Register(
		canvas.Platform,
		moodle.Platform,
		brightspace.Platform,
		blackboard.Platform,
		gradescope.Platform,
		autolab.Platform,
		classroom50.Platform,
		git.Platform,
	)
}
