package runner

import (
	"errors"
	"os"
	"strings"
	"sync"
	"testing"

	"grader/internal/judge/jury"
	"grader/internal/submission"
)

const echoCases = `[{input: "1", answer: "1"}, {input: "2", answer: "2"}, {input: "3", answer: "3"}]`

func TestScoring(t *testing.T) {
	suite := openSuite(t, 2, `groups:
  - {name: each, points: 10, cases: `+echoCases+`}
  - {name: all, points: 10, scoring: all, cases: `+echoCases+`}
  - {name: prefix, points: 10, scoring: prefix, cases: `+echoCases+`}
  - {name: later, points: 0.5, requires: [each], cases: [{input: "1", answer: "1"}]}`)
	want(t, judge(t, suite, "right", "cat"), "AC AC AC AC AC AC AC AC AC AC", 30.5)

	r := judge(t, suite, "wrong", "tr 2 x")
	want(t, r, "AC WA AC AC WA AC AC WA AC AC", 10) // 6.667 + 0 + 3.333, rounded once
	if r.Verdict != WA || r.MaxScore != 30.5 || r.Groups[3].Blocked != "each" {
		t.Errorf("got %+v", r)
	}
	r = judgeWith(t, suite, source(t, "right", "cat"), Options{Cases: []string{r.Cases[0].Name}})
	if want(t, r, "AC", 3.33); !r.Partial || r.MaxScore != 3.33 {
		t.Errorf("one case gave %+v", r)
	}
}

func TestMistypedCaseIsSuggested(t *testing.T) {
	suite := openSuite(t, 1, `cases: [{name: corridor, input: "1", answer: "1"}]`)
	_, err := Judge(t.Context(), suite, source(t, "right", "cat"), Options{Cases: []string{"coridor"}})
	if wrong := new(SelectionError); !errors.As(err, &wrong) || !strings.Contains(err.Error(), `did you mean "corridor"`) {
		t.Errorf("got %v", err)
	}
}

func TestOurFaultIsNeverAZero(t *testing.T) {
	for name, c := range map[string]struct{ spec, message string }{
		"reference fails": {`{reference: fail, cases: [{input: "1"}, {input: "2", answer: "x"}]}`, "the reference fail failed: exited with status 9"},
		"thread fails":    {`{reference: thread, cases: [{input: "1"}, {input: "2", answer: "x"}]}`, "an exception ended one of its threads"},
		"generator fails": {`{generator: fail, reference: fail, cases: [{generate: "1"}, {input: "2", answer: "x"}]}`, "the generator fail failed"},
		"not text":        {`cases: [{input_file: cp949.in, answer: "1"}, {input: "2", answer: "x"}]`, "cp949.in: line 1 is not UTF-8"},
		"answer too long": {`{limits: {output: 1KiB}, cases: [{input_file: big.in, answer_file: big.in}, {input: "2", answer: "x"}]}`, "raise limits.output"},
	} {
		t.Run(name, func(t *testing.T) {
			suite := openSuite(t, 2, c.spec, "fail", "echo secret >&2; exit 9", "thread", "echo Exception in thread secret >&2", "cp949.in", "\xc8\xab\xb1\xe6\n", "big.in", strings.Repeat("1\n", 1000))
			r := judge(t, suite, "right", "cat")
			if suite.Problem.Reference == nil {
				want(t, r, "JE WA", -1)
			} else { // it fails the second case too
				want(t, r, "JE JE", -1)
			}
			if got := r.ForStudent().Cases[0]; r.Verdict != JE || !strings.Contains(got.Message, c.message) || strings.Contains(got.Message+got.StaffMessage, "secret") {
				t.Errorf("got %s, %+v", r.Verdict, got)
			}
		})
	}
}

func TestAGroupThatRequiresAnUnjudgedOneHasNoScore(t *testing.T) {
	suite := openSuite(t, 1, `{reference: fail, groups: [{name: a, cases: [{input: "1"}]}, {name: b, requires: [a], cases: [{input: "1", answer: "1"}]}]}`, "fail", "exit 9")
	if g := judge(t, suite, "right", "cat").Groups[1]; g.Score != nil || g.Blocked != "" {
		t.Errorf("got %+v", g)
	}
}

type mapStore struct {
	sync.Map
	puts sync.Map
}

func (s *mapStore) Get(key string) []byte {
	value, _ := s.Load(key)
	data, _ := value.([]byte)
	return data
}

func (s *mapStore) Put(key string, value []byte) {
	s.Store(key, value)
	s.puts.Store(key, true)
}

func (s *mapStore) takePuts() (n int) {
	for range s.puts.Range {
		n++
	}
	s.puts.Clear()
	return n
}

func TestStoreRunsOnlyWhatChanged(t *testing.T) {
	store := new(mapStore)
	for _, step := range []struct {
		spec, verdicts string
		puts           int
	}{
		{`cases: [{input: "1", answer: "1"}, {input: "2", answer: "x"}]`, "AC WA", 3}, // the build too
		{`cases: [{name: moved, input: "2", answer: "x"}, {input: "1", answer: "1"}]`, "WA AC", 0},
		{`cases: [{input: "1", answer: "1"}, {input: "2", answer: "2"}]`, "AC AC", 1},
		{`{compare: exact, cases: [{input: "1", answer: "1"}]}`, "WA", 1},
		{`{limits: {time: 2s}, cases: [{input: "1", answer: "1"}]}`, "AC", 1},
		{`{compare: {checker: fail, protocol: kattis}, cases: [{input: "1", answer: "1"}]}`, "JE", 0},
	} {
		r := judgeWith(t, openSuite(t, 2, step.spec, "fail", "exit 9"), source(t, "right", "cat"), Options{Store: store, NoExplain: true})
		if puts := store.takePuts(); verdicts(r) != step.verdicts || puts != step.puts {
			t.Errorf("%s: %s after %d new outcomes, want %s after %d", step.spec, verdicts(r), puts, step.verdicts, step.puts)
		}
	}
}

func TestStoreKnowsWhetherAnAnswerMustPass(t *testing.T) {
	store := new(mapStore)
	for _, isData := range []bool{true, false} {
		suite := openSuite(t, 1, `{compare: {checker: one, protocol: kattis}, cases: [{input: "1", answer: x}]}`, "one", "grep -q 1 && exit 42; exit 43")
		suite.Problem.Compare.AnswerIsData = isData
		r := judgeWith(t, suite, source(t, "right", "cat"), Options{Store: store, NoExplain: true})
		if wanted := map[bool]Verdict{true: AC, false: JE}[isData]; r.Verdict != wanted {
			t.Errorf("AnswerIsData %v: %s, want %s", isData, r.Verdict, wanted)
		}
	}
}

func TestTheBetterWayToRunIsKept(t *testing.T) {
	need(t, "python3")
	suite := openSuite(t, 2, `{languages: {python: {driver: driver.py}}, cases: `+echoCases+`}`, "driver.py",
		"import os, sys\nn = input()\nout, sys.stdout = sys.stdout, sys.stderr\nscope = {'__name__': 'student'}\n"+
			"exec(open(os.path.join(os.path.dirname(__file__), '{{file}}')).read(), scope)\nprint(scope['solution'](n), file=out)\n")
	const function = "def solution(n):\n    return n\n"
	for text, note := range map[string]string{
		function + "print(solution('1'))\n":                      "ran as a function: as a program it passes 1 of the first 3 cases",
		"def solution():\n    print(input())\nsolution()\n":      "ran as a program",
		function + "if __name__ == '__main__': print(input())\n": "ran as a program",
	} {
		r := judge(t, suite, "a.py", text)
		if want(t, r, "AC AC AC", 3); !strings.Contains(strings.Join(r.Notes, "\n"), note) {
			t.Errorf("%q: notes %q, want %q", text, r.Notes, note)
		}
	}
}

func TestFailureWhileChoosingAWayKeepsItsCauseForStaff(t *testing.T) {
	need(t, "python3")
	suite := openSuite(t, 1, `{reference: fail, languages: {python: {driver: driver.py}}, cases: [{input: "1"}]}`,
		"fail", "echo secret >&2; exit 9", "driver.py", "print('{{file}}')")
	r := judge(t, suite, "a.py", "def solution(n):\n    return n\nprint(solution(input()))\n")
	want(t, r, "SKIP", -1)
	if student := r.ForStudent(); r.Verdict != JE || !strings.Contains(r.StaffMessage, "secret") || strings.Contains(student.Message+student.StaffMessage, "secret") {
		t.Errorf("staff read %q, and the student %+v", r.StaffMessage, student)
	}
}

func TestCacheMayBeDeletedWhileJudging(t *testing.T) {
	t.Setenv("GRADER_CACHE", t.TempDir())
	suite := openSuite(t, 1, "cases: "+echoCases)
	deleteCache := func(int, int) { must(t, os.RemoveAll(suite.Host.CacheDir)) }
	want(t, judgeWith(t, suite, source(t, "right", "cat"), Options{Progress: deleteCache}), "AC AC AC", 3)
}

func TestCasesCanAskForTheirOwnBuild(t *testing.T) {
	need(t, "gcc")
	suite := openSuite(t, 2, `cases: [{input: a, answer: 1}, {input: a, answer: 2}, {input: b, answer: 2}, {input: a, answer: 3}]`)
	for i, header := range []string{"#define N 2", "#define N 2", "#error broken"} {
		test, err := suite.Test(t.Context(), suite.Cases()[i+1])
		must(t, err)
		test.Call.Build = &jury.Build{Include: map[string][]submission.File{"c": {file("n.h", header)}}}
	}
	const code = "#include <stdio.h>\n#if __has_include(\"n.h\")\n#include \"n.h\"\n#else\n#define N 1\n#endif\nint main(void) { printf(\"%d\", N); }"
	want(t, judge(t, suite, "a.c", code), "AC AC AC CE", 3)
}
