package gotest_test

import _ "grader/internal/builtin"
