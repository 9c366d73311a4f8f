package node_test

import _ "grader/internal/builtin"
