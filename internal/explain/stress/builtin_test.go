package stress_test

import _ "grader/internal/builtin"
