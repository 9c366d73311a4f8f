package splice_test

import _ "grader/internal/builtin"
