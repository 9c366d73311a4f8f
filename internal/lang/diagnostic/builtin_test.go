package diagnostic_test

import _ "grader/internal/builtin"
