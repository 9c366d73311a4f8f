package decisions_test

import _ "grader/internal/builtin"
