package runner_test

import _ "grader/internal/builtin"
