package javascript

import "grader/internal/lang/diagnostic"

var messages = diagnostic.Format{}
