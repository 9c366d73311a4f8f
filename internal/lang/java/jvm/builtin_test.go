package jvm_test

import _ "grader/internal/builtin"
