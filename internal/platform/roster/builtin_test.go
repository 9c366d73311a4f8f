package roster_test

import _ "grader/internal/builtin"
