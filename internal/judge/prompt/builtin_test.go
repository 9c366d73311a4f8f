package prompt_test

import _ "grader/internal/builtin"
