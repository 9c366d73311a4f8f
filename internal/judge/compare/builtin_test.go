package compare_test

import _ "grader/internal/builtin"
