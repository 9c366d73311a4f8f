package c

import "grader/internal/lang/diagnostic"

var cMessages = diagnostic.Format{}

var cppMessages = diagnostic.Format{}
