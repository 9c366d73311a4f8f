package golang

import "grader/internal/lang/diagnostic"

var messages = diagnostic.Format{}
