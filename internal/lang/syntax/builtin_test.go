package syntax_test

import _ "grader/internal/builtin"
