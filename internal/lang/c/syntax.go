package c

import "grader/internal/lang/syntax"

var cGrammar = syntax.Language{}

var cppGrammar = syntax.Language{}
