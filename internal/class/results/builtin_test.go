package results_test

import _ "grader/internal/builtin"
