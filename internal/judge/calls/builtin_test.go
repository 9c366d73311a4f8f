package calls_test

import _ "grader/internal/builtin"
