package memcheck_test

import _ "grader/internal/builtin"
