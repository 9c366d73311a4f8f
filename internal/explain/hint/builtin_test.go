package hint_test

import _ "grader/internal/builtin"
