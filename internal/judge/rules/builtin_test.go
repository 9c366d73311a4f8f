package rules_test

import _ "grader/internal/builtin"
