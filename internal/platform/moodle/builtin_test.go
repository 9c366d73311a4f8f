package moodle_test

import _ "grader/internal/builtin"
