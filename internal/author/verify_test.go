package author

import (
	"testing"

	"grader/internal/e2e/testkit"
)

func TestVerifyFindsEachKindOfFault(t *testing.T) {
	const one = "cases: [{name: one, input: 1}]\n"
	const checker = "compare: {checker: check, protocol: testlib}"
	programs := testkit.Files{"ones": testkit.Script("echo 1"), "crash": testkit.Script(`read n; [ "$n" = 1 ] && echo 0`)}
	for _, c := range []struct {
		cases, program, body string
		status               Status
		says                 string
	}{
		{cases: "cases: [{name: x, input: bad}]", status: Failed, says: "x: illegal input: a bad word"},
		{cases: "cases: [{name: x, input: 1, answer: 2}]", status: Failed, says: "expected 2, got 1"},
		{cases: "compare: {float: 0.1}\ncases: [{input: 1, answer: 1.01}]", status: OK, says: "1 stored and agreeing"},
		{cases: "limits: {output: 4B}\ncases: [{input: 123456}]", status: Failed, says: "over the output limit"},
		{cases: one + "submissions: [{path: ones, expect: WA}]", status: Failed, says: "passes every case"},
		{cases: one + "submissions: [{path: crash, expect: AC}]", status: Failed, says: "got WA on one"},
		{cases: "cases: [{input: 1}, {input: 2}]\nsubmissions: [{path: crash, expect: WA}]",
			status: Failed, says: "expected WA, but got RE on 2"},
		{cases: "cases: [{generate: x}]", program: "generate", body: "od -N16 -x /dev/urandom | tr -d b",
			status: Failed, says: "gave another input"},
		{cases: one, program: "solve", body: "echo oops >&2; exit 1", status: Broken, says: "oops"},
		{cases: one + checker, program: "check", body: "exit 1", status: Broken, says: "rejects the case's own answer"},
		{cases: "cases: [{input: 1, answer: one}]\n" + checker, program: "check", body: "exit 0", status: OK, says: "agreeing"},
	} {
		dir := echoProblem(t, c.cases, programs)
		if c.program != "" {
			dir.Write(testkit.Files{c.program: testkit.Script(c.body)})
		}
		wantVerified(t, dir.Path, c.status, c.says)
	}
}

func TestVerifyCountsNoRuleAsAnInput(t *testing.T) {
	wantVerified(t, echoProblem(t, "cases: [{input: 1}, {input: 2}, {forbid: [loop]}]", nil).Path, OK, "2 legal")
}

func TestVerifyWarnsOfACaseThatChecksTooLittle(t *testing.T) {
	for cases, says := range map[string]string{
		"cases: [{name: a, input: 1}, {name: b, input: 1}]":           "b: has the same input as a",
		"cases: [{input: 1, answer: {any: true}}]":                    "a program that does nothing passes it",
		"cases: [{input: 1, answer: {regex: '1?'}}]":                  "is met by empty output",
		"cases: [{input: 1, answer_file: one.ans, given: [one.ans]}]": "the program is given its answer",
	} {
		wantVerified(t, echoProblem(t, cases, testkit.Files{"one.ans": "1\n"}).Path, Warning, says)
	}
}
