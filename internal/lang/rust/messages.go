package rust

import "grader/internal/lang/diagnostic"

var messages = diagnostic.Format{}
