package builtin

import (
	"grader/internal/judge/unittest"
	"grader/internal/judge/unittest/googletest"
	"grader/internal/judge/unittest/gotest"
	"grader/internal/judge/unittest/junit"
	"grader/internal/judge/unittest/node"
	"grader/internal/judge/unittest/pytest"
)

func init() {
	unittest.Register(
		pytest.Family,
		junit.Family,
		gotest.Family,
		googletest.Family,
		node.Family,
	)
}
