package golang

import "grader/internal/build/program"

var build = program.Builtin{}
