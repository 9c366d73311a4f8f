package pyfork_test

import _ "grader/internal/builtin"
