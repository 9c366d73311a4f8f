package intake_test

import _ "grader/internal/builtin"
