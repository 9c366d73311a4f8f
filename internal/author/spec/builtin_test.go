package spec_test

import _ "grader/internal/builtin"
