package problems_test

import _ "grader/internal/builtin"
