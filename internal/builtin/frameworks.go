package builtin

import (
	"grader/internal/judge/unittest"
	"grader/internal/judge/unittest/cargo"
	"grader/internal/judge/unittest/catch2"
	"grader/internal/judge/unittest/cppdoctest"
	"grader/internal/judge/unittest/doctest"
	"grader/internal/judge/unittest/googletest"
	"grader/internal/judge/unittest/gotest"
	"grader/internal/judge/unittest/jest"
	"grader/internal/judge/unittest/junit"
	"grader/internal/judge/unittest/mocha"
	"grader/internal/judge/unittest/nbgrader"
	"grader/internal/judge/unittest/node"
	"grader/internal/judge/unittest/nodetest"
	"grader/internal/judge/unittest/pytest"
	"grader/internal/judge/unittest/vitest"
)

func init() {
	unittest.Register(
		pytest.Family,
		nbgrader.Family,
		junit.Family,
		gotest.Family,
		googletest.Family,
		catch2.Family,
		cppdoctest.Family,
		cargo.Family,
		node.Family,
		jest.Family,
		vitest.Family,
		mocha.Family,
		nodetest.Family,
		doctest.Family,
	)
}
