package golang

import "grader/internal/judge/calls"

var calling = calls.Language{}
