package warm_test

import _ "grader/internal/builtin"
