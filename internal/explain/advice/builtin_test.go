package advice_test

import _ "grader/internal/builtin"
