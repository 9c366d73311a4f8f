package python

import "grader/internal/lang/syntax"

var grammar = syntax.Language{}
