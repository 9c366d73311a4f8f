package giveup_test

import _ "grader/internal/builtin"
