package golang

import "grader/internal/lang/syntax"

var grammar = syntax.Language{}
