package similar_test

import _ "grader/internal/builtin"
