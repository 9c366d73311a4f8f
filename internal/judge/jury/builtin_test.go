package jury_test

import _ "grader/internal/builtin"
