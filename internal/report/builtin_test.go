package report_test

import _ "grader/internal/builtin"
