package page_test

import _ "grader/internal/builtin"
