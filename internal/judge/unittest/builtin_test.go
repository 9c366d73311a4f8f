package unittest_test

import _ "grader/internal/builtin"
