package rust

import "grader/internal/judge/calls"

var calling = calls.Language{}
