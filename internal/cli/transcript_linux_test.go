//go:build linux && (amd64 || arm64) && !portable

package cli

import (
	"testing"

	"grader/internal/e2e/testkit"
)

func TestATranscriptHasTheInputWhereItWasRead(t *testing.T) {
	const problem = `limits: {time: 5s}
prompts: transcript
cases:
  - {input: "1 2\nMia", answer: "Two: 1 2\nName: Mia\nMia 3"}
  - {input: "1 2\nMia\nunread", answer: {contains: "Name: Mia Mia 3"}}
  - {input: "1 2\nMia", answer: "Two: Name: Mia 3"}
`
	for _, c := range []struct{ tool, file, source, want string }{
		{"python3", "a.py", "a, b = map(int, input('Two: ').split())\nprint(input('Name: '), a + b)", "AC AC WA"},
		{"python3", "late.py", "n = sum(map(int, input().split()))\nname = input()\nprint('Two: Name:', name, n)", "WA WA WA"},
		{"gcc", "a.c", `#include <stdio.h>
int main(void) { int a, b; char s[9]; printf("Two: "); scanf("%d%d", &a, &b); printf("Name: "); scanf("%8s", s); printf("%s %d\n", s, a + b); }`,
			"AC AC WA"},
	} {
		t.Run(c.file, func(t *testing.T) {
			testkit.Need(t, c.tool)
			wantVerdicts(t, testkit.Folder(t, testkit.Files{"p/problem.yaml": problem, c.file: c.source}), c.file, c.want)
		})
	}
}
