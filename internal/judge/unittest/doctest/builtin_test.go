package doctest_test

import _ "grader/internal/builtin"
