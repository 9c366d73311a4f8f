package assignment_test

import _ "grader/internal/builtin"
