package classroom_test

import _ "grader/internal/builtin"
