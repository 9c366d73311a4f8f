package c

import "grader/internal/judge/calls"

var cCalling = calls.Language{}

var cppCalling = calls.Language{}
