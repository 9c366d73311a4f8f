package prompt

import (
	"slices"
	"testing"

	"grader/problems"
)

func TestPromptsThatNoWaitFollows(t *testing.T) {
	for _, c := range []struct {
		session, answer string
		mayBeRight      bool
	}{
		{"‹1\n›‹2\n›Enter a: Enter b: 3\n", "3\n", true},
		{"‹1\n›‹2\n›Enter a\nHow many?\nSum: 3\n", "Sum: 3\n", true},
		{"a: ‹1\n›3\nHit any key to close", "3\n", true},
		{"a: ‹1\n›3\nAppuyez sur une touche...\n", "3\n", true},
		{"‹1\n›Enter a: 3\nHit Enter to close\n", "3\n", true},
		{"‹1\n›Enter a: 4\n", "3\n", false},
		{"‹1\n›Sum: 3\n", "3\n", false},
		{"‹1\n›odd\nnot odd\n", "odd\n", false},
		{"‹1\n›3\nor else 4", "3\n", false},
	} {
		o, answer := talk(c.session, c.answer), []byte(c.answer)
		readings := o.WithoutUnseen(o.Nearest(problems.Compare{Mode: problems.Lines}, answer), answer)
		if slices.ContainsFunc(readings, func(text []byte) bool { return string(text) == c.answer }) != c.mayBeRight {
			t.Errorf("%q is read as %q", c.session, readings)
		}
	}
}
