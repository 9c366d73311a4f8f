package results

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"grader/runner"
)

func failing(cases ...runner.CaseResult) *runner.Result {
	for i := range cases {
		cases[i].Name = fmt.Sprint("c", i+1)
	}
	return &runner.Result{Verdict: cases[0].Verdict, Cases: cases}
}

func TestFailuresAreGroupedByWhatIsKnown(t *testing.T) {
	wrong := func(output, message string) runner.CaseResult {
		return runner.CaseResult{Verdict: runner.WA, OutputDigest: output, Message: message}
	}
	crash := func(stderr string) runner.CaseResult {
		return runner.CaseResult{Verdict: runner.RE, ExitCode: 1, Message: "exited with status 1", Detail: &runner.Detail{Stderr: stderr}}
	}
	rule := func(line int) runner.CaseResult {
		return runner.CaseResult{Verdict: runner.WA, Message: fmt.Sprint("a.py:", line), Detail: &runner.Detail{Places: []runner.Place{{Line: line, Message: "uses sorted"}}}}
	}
	advised := func(output, message string) *runner.Result {
		r := failing(wrong(output, ""))
		r.Advice = []runner.Advice{{Kind: "prompt", Message: message, Line: 1}}
		return r
	}
	slow, passed := runner.CaseResult{Verdict: runner.TLE}, runner.CaseResult{Verdict: runner.AC}
	all := map[string]*runner.Result{
		"formula1": failing(wrong("2", "line 1, column 1: got 2"), wrong("6", "")), "formula2": failing(wrong("2", "line 2, column 3: got 2"), wrong("6", "")),
		"formula3": failing(wrong("2", "line 1, column 1: got 2"), wrong("6", "")), "differs-later": failing(wrong("2", "line 1, column 1: got 2"), wrong("7", "")),
		"empty": failing(wrong("none", "no output"), wrong("none", "no output")), "wrong-file": failing(wrong("none", "out.txt is missing"), wrong("none", "no output")),
		"prompt1": advised("a", "You print “a?”"), "prompt2": advised("b", "You print “b?”"),
		"index1": failing(crash("File \"a.py\", line 3\nIndexError: out"), slow), "index2": failing(crash("File \"b.py\", line 8\nIndexError: out"), slow),
		"value": failing(crash("ValueError: bad"), slow), "rule1": failing(passed, rule(3)), "rule2": failing(passed, rule(9)),
		"semicolon1": {Verdict: runner.CE, BuildLog: "a.c:3:1: error: expected ';'"}, "semicolon2": {Verdict: runner.CE, BuildLog: "b.c:9:4: error: expected ';'"},
		"undeclared": {Verdict: runner.CE, BuildLog: "a.c:3:1: error: 'x' undeclared"},
		"right1":     failing(passed), "right2": failing(passed), "missing1": {Verdict: runner.Missing}, "missing2": {Verdict: runner.Missing},
		"ours1": failing(runner.CaseResult{Verdict: runner.JE}, slow), "ours2": failing(runner.CaseResult{Verdict: runner.JE}, slow),
	}
	all["formula2"].Advice = []runner.Advice{{Kind: "small-change"}}
	group := func() []SameFailure {
		var groups FailureGroups
		for id, result := range all { // in a new order each time
			groups.Add(id, FailuresOf(&Class{Problems: []Problem{{Name: "sum"}}}, &Student{ID: id, Results: []*runner.Result{result}}))
		}
		return groups.Shared()
	}
	var got []string
	for _, g := range group() {
		got = append(got, strings.Join([]string{strings.Join(g.Students, " "), g.Heading, g.Case, g.Example}, " | "))
	}
	want := []string{
		"formula1 formula2 formula3 | The same wrong output on every case | c1 | line 1, column 1: got 2",
		"index1 index2 | The same error on c1; over the time limit on c2 | c1 | IndexError: out",
		"prompt1 prompt2 | A wrong answer with the same kind of advice on c1 | c1 | You print “a?”",
		"rule1 rule2 | The same broken rule on c2 | c2 | a.py:3",
		"semicolon1 semicolon2 | Does not compile, with the same first error |  | error: expected ';'",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	for range 10 {
		if !reflect.DeepEqual(group(), group()) {
			t.Fatal("the groups depend on the order of the students")
		}
	}
}

func TestAdviceHidesNoHintAndJoinsNoOtherMistake(t *testing.T) {
	var groups FailureGroups
	add := func(ids, output string, cases int, given runner.Advice, hints ...string) {
		for id := range strings.FieldsSeq(ids) {
			r := failing(slices.Repeat([]runner.CaseResult{{Verdict: runner.WA, OutputDigest: output}}, cases)...)
			r.Advice, r.Hints = []runner.Advice{given}, hints
			groups.Add(id, FailuresOf(&Class{Problems: []Problem{{Name: "sum"}}}, &Student{ID: id, Results: []*runner.Result{r}}))
		}
	}
	symptom, cause := runner.Advice{Kind: "too-small", Message: "too small"}, runner.Advice{Kind: "no-effect", Message: "no effect", Line: 3}
	add("a1 a2", "1", 1, symptom)
	add("b1 b2", "2", 1, symptom)
	add("c1", "3", 1, symptom, "Mind the last row.")
	add("c2", "3", 1, cause, "Mind the last row.")
	add("d1", "4", 1, cause)
	add("d2", "5", 1, cause)
	add("other-cases", "4", 2, cause)
	var got []string
	for _, g := range groups.Shared() {
		got = append(got, fmt.Sprintf("%s %s %s %s", g.Students, g.Heading, g.Hints, g.Example))
	}
	want := []string{
		"[a1 a2] The same wrong output on c1 [] too small",
		"[b1 b2] The same wrong output on c1 [] too small",
		"[c1 c2] The same wrong output on c1 [Mind the last row.] ",
		"[d1 d2] A wrong answer with the same kind of advice on c1 [] no effect",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}
