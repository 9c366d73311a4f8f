package builtin

import (
	"grader/internal/judge/jury"
	"grader/internal/judge/kinds/catches"
	"grader/internal/judge/kinds/function"
	"grader/internal/judge/kinds/results"
	"grader/internal/judge/kinds/rule"
	"grader/internal/judge/kinds/unit"
)

func init() {
	jury.Register(
		rule.Kind,
		function.Kind,
		unit.Kind,
		results.Kind,
		catches.Kind,
	)
}
