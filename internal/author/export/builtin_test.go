package export_test

import _ "grader/internal/builtin"
