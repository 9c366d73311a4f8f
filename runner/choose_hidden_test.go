package runner

import (
	"strings"
	"testing"
)

func TestAJudgeErrorWhileChoosingKeepsSecrets(t *testing.T) {
	need(t, "python3")
	const tests = `import unittest
from gradescope_utils.autograder_utils.decorators import hide_errors, visibility
class T(unittest.TestCase):
    def test_shown(self): pass
    @hide_errors("no")
    def test_quiet(self): pass
    @visibility("hidden")
    def test_unnamed(self): pass
`
	all := openSuite(t, 1, "cases: [{tests: test_it.py}]", "test_it.py", tests).Cases()
	if len(all) != 3 {
		t.Fatalf("found %d cases", len(all))
	}
	for _, c := range all {
		got := judgeError(unjudged(c, CaseResult{Verdict: JE, Message: "expected 4711"}))
		for text, public := range map[string]bool{c.Name: !c.Group.Hidden, "4711": c.Name == "test_shown"} {
			if strings.Contains(got.Message, text) != public || !strings.Contains(got.StaffMessage, text) {
				t.Errorf("%s: students read %q, and staff %q", c.Name, got.Message, got.StaffMessage)
			}
		}
	}
}
