package c

import "grader/internal/build/program"

var cBuild = program.Builtin{}

var cppBuild = program.Builtin{}
