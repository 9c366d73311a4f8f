package cli_test

import _ "grader/internal/builtin"
