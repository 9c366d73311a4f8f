package author

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

func tryAdd(t *testing.T, path string, a Addition) error {
	t.Helper()
	_, err := Add(t.Context(), open(t, path), []Addition{a})
	return err
}

func mustAdd(t *testing.T, path string, a Addition) Added {
	t.Helper()
	added, err := Add(t.Context(), open(t, path), []Addition{a})
	testkit.Must(t, err)
	return added[0]
}

// lastCase reads back the input and the answer that a program is judged by.
func lastCase(t *testing.T, path string) (name, input, answer string) {
	t.Helper()
	suite := open(t, path)
	c := suite.Cases()[len(suite.Cases())-1]
	test, err := suite.Test(t.Context(), c)
	testkit.Must(t, err)
	in, err := test.Call.Input.Bytes()
	testkit.Must(t, err)
	out, err := test.Expect.Answer.Bytes()
	testkit.Must(t, err)
	return c.Name, string(in), string(out)
}

func TestAddedDataAndNamesKeepTheirCharacters(t *testing.T) {
	const start = "compare: exact\r\ncases:\r\n- input: >\r\n    folded\r\n\r\n# The end.\r\n"
	dir := echoProblem(t, start, nil)
	odd := []string{"010", "1.10", "1e3", "no", "null", "~", "2024-01-01", "  *\n***", "\n  a", "\t", "a\n\n", "# x\n--- \n"}
	for i, data := range odd {
		name := data
		if strings.ContainsAny(data, "\n\t") {
			name = fmt.Sprint("lines-", i)
		}
		mustAdd(t, dir.Path, Addition{Name: name, Input: []byte(data + "\n")})
		if got, input, answer := lastCase(t, dir.Path); got != name || input != data+"\n" || answer != input {
			t.Errorf("%q reads back as the case %q with %q and %q", data, got, input, answer)
		}
		mustRemove(t, dir.Path, name)
		wantCases(t, dir, start)
	}
}

func TestLargeAndBinaryDataGoToFilesThatNoPatternMatches(t *testing.T) {
	const start, blob = "cases:\n  - files: data/*.in\n", "\x01\r\n\x00"
	large := strings.Repeat("12345\n", 1000)
	dir := echoProblem(t, start, testkit.Files{"data/1.in": "1\n"})
	before := dir.Snapshot()
	both := []Addition{{Stem: "large", Input: []byte(large)}, {Stem: "blob", Input: []byte(blob)}}
	added, err := Add(t.Context(), open(t, dir.Path), both)
	testkit.Must(t, err)
	if !slices.Equal(added[0].Files, []string{"data/added/large.in", "data/added/large.ans"}) {
		t.Errorf("the files written are %q", added[0].Files)
	}
	wantCases(t, dir, start+`  - name: large
    input_file: data/added/large.in
    answer_file: data/added/large.ans
  - name: blob
    raw: true
    input_file: data/added/blob.in
    answer_file: data/added/blob.ans
`)
	if _, input, _ := lastCase(t, dir.Path); dir.Read("data/added/large.ans") != large || input != blob {
		t.Error("the data was not kept as it was")
	}
	mustRemove(t, dir.Path, "large", "blob")
	wantFiles(t, dir, before)
}

func TestAnUnendedBlockGainsALineBreakOnlyWhereNoGradeChanges(t *testing.T) {
	const unended = "cases:\n- input: 1\n  answer: |\n    1"
	two := Addition{Input: []byte("2")}
	mustAdd(t, echoProblem(t, unended, nil).Path, two)
	wantError[*UsageError](t, tryAdd(t, echoProblem(t, "compare: exact\n"+unended, nil).Path, two), "final line break")
}

func TestANewCaseFollowsItsGroupsSettings(t *testing.T) {
	dir := echoProblem(t, "groups:\n- {name: g, compare: {float: 0.1}, validator_args: [strict], cases: []}\n"+
		"- {name: h, cases: [{input: 0}]}\n",
		testkit.Files{"validate": testkit.Script(`read n; [ "$1 $n" != "strict 9" ]`)})
	wantError[*RefusedError](t, tryAdd(t, dir.Path, Addition{Input: []byte("9"), Placement: Placement{Group: "g"}}), "illegal")
	near := Addition{Input: []byte("1"), Answer: new([]byte("1.01\n"))}
	wantError[*RefusedError](t, tryAdd(t, dir.Path, near), "disagrees")
	near.Group = "g"
	if added := mustAdd(t, dir.Path, near); string(added.Answer) != "1.01\n" {
		t.Errorf("the answer is %q", added.Answer)
	}
}

func TestTrailingBlanksAreDroppedOnlyWhenTheValidatorRefusesThem(t *testing.T) {
	const spec = "reference: builtin:maze-path\nvalidator: builtin:maze-path\ncases:\n- input: \"1 1\\n0\"\n"
	dir := testkit.Folder(t, testkit.Files{"problem.yaml": spec})
	mustAdd(t, dir.Path, Addition{Name: "n", Input: []byte("1 2 \n0 0\t\n \n\n")})
	if _, input, _ := lastCase(t, dir.Path); input != "1 2\n0 0\n" {
		t.Errorf("the input is %q", input)
	}
	if again := mustAdd(t, dir.Path, Addition{Input: []byte("1 2\n0 0 \n")}); !again.Duplicate || again.Name != "n" {
		t.Errorf("got %+v, want a duplicate of n", again)
	}
	wantError[*RefusedError](t, tryAdd(t, dir.Path, Addition{Input: []byte("1 1\n1 \n"), Raw: true}), "illegal")
}

func TestUnderACheckerACaseNeedsAnAnswerWhenTheOthersHaveOne(t *testing.T) {
	const head = "compare: {checker: check, protocol: testlib}\n"
	dir := testkit.Folder(t, testkit.Files{"check": testkit.Script(`! grep -q wrong "$2"`),
		"with.yaml": head + "cases: [{input: 1, answer: 1}]", "without.yaml": head + "cases: [{input: 1}]"})
	two := Addition{Input: []byte("2")}
	mustAdd(t, dir.Join("without.yaml"), two)
	wantError[*UsageError](t, tryAdd(t, dir.Join("with.yaml"), two), "--answer")
	two.Answer = new([]byte("wrong\n"))
	wantError[*RefusedError](t, tryAdd(t, dir.Join("with.yaml"), two), "the checker rejects")
}

func TestACallIsStoredInItsSignaturesTypes(t *testing.T) {
	const start = "functions: ['half(n: int) -> float']\ncases:\n  - {call: half(2), returns: 1}\n"
	dir := testkit.Folder(t, testkit.Files{"problem.yaml": start})
	wantError[*RefusedError](t, tryAdd(t, dir.Path, Addition{Input: []byte("half(1, 2)"), Answer: new([]byte("1"))}), "takes 1 argument")
	mustAdd(t, dir.Path, Addition{Input: []byte("half(4)"), Answer: new([]byte("2"))})
	if _, input, answer := lastCase(t, dir.Path); input != "half(4)\n" || answer != "returns 2.0\n" {
		t.Errorf("stored %q and %q", input, answer)
	}
}

func TestGeneratedCasesTakeTheNextSeeds(t *testing.T) {
	const start = "cases:\n  - {name: old, generate: x, count: 2}\n"
	dir := echoProblem(t, start, nil)
	_, err := Generate(t.Context(), open(t, dir.Path), Generation{Args: []string{"x"}, Count: 1, Seed: new(int64(2))})
	wantError[*RefusedError](t, err, "in the case old-2")
	_, err = Generate(t.Context(), open(t, dir.Path), Generation{Args: []string{"x"}, Count: 2})
	testkit.Must(t, err)
	wantCases(t, dir, start+"  - name: gen1\n    generate: x\n    seed: 3\n    count: 2\n")
}

func TestASaveFromAnEditorDuringAnEditIsKept(t *testing.T) {
	const before = "cases: [{input: 1, answer: 1}]\n"
	dir := testkit.Folder(t, testkit.Files{"problem.yaml": before})
	err := edit(t.Context(), open(t, dir.Path), func(e *editor) error {
		large := []byte(strings.Repeat("2\n", 100))
		_, err := e.add(t.Context(), Addition{Input: large, Answer: &large}, map[string]string{})
		dir.Write(testkit.Files{"problem.yaml": before + "# saved\n"})
		return err
	})
	wantError[*UsageError](t, err, "another program changed")
	if entries, _ := os.ReadDir(dir.Path); len(entries) != 1 || dir.Read("problem.yaml") != before+"# saved\n" {
		t.Errorf("the folder holds %v and %q", entries, dir.Snapshot())
	}
}
