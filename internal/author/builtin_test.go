package author_test

import _ "grader/internal/builtin"
