package submission_test

import _ "grader/internal/builtin"
