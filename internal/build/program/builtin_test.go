package program_test

import _ "grader/internal/builtin"
