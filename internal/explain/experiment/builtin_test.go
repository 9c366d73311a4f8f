package experiment_test

import _ "grader/internal/builtin"
