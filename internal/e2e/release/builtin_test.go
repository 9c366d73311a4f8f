package release_test

import _ "grader/internal/builtin"
