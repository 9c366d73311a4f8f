package runner

import "testing"

// A rule reads the files of the first build, which here is that of the tests.
func TestAKeptRuleDoesNotShowThatATestFileLoads(t *testing.T) {
	need(t, "python3")
	const work = "def double(n): return 2 * n\nif __name__ == '__main__': print(2)\n"
	suite := openSuite(t, 1, "limits: {time: 20s}\nreference: work.py\ncases: [{tests: test_a.py}, {input: '1', answer: '2'}, {forbid: eval}]",
		"work.py", work,
		"test_a.py", "import unittest\nraise ValueError\nclass T(unittest.TestCase):\n    def test_a(self): pass\n")
	want(t, judge(t, suite, "work.py", work), "JE AC AC", -1)
}
