package cases_test

import _ "grader/internal/builtin"
