package problems

import "testing"

func TestExpectedResultsTagReplacesTheFolder(t *testing.T) {
	p := openPackage(t, files{
		"submissions/wrong_answer/b.c": "/* @EXPECTED_RESULTS@: WRONG-ANSWER, RUN-ERROR */\n",
		"submissions/accepted/c.py":    "# @EXPECTED_RESULTS@: correct,TIME_LIMIT_EXCEEDED\r\n",
		"submissions/other/d.c":        "// @EXPECTED_RESULTS@: CORRECT\n",
		"submissions/other/e.c":        "// @EXPECTED_RESULTS@: COMPILER-ERROR\n",
	})
	wantEqual(t, expectations(p), `accepted/a.py [AC] []
accepted/c.py [AC TLE] []
other/d.c [AC] []
wrong_answer/b.c [WA RE MLE OLE] [TLE]`)
	wantEqual(t, p.Warnings, []string{"skipped, with COMPILER-ERROR in @EXPECTED_RESULTS@: submissions/other/e.c"})
}
