package problems

import (
	"strings"
	"testing"
	"testing/fstest"
)

func loadCalls(spec string) (*Problem, error) {
	return Load(fstest.MapFS{"problem.yaml": {Data: []byte(spec)}, "data/words.txt": {}, "data/texts/a.txt": {}}, "problem.yaml")
}

func TestGivenFilesAddUp(t *testing.T) {
	p, err := loadCalls(`given: [data/words.txt]
groups: [{given: [data/texts], cases: [{given: {words.txt: mine, b/c: {file: data/words.txt}}, answer: ""}, {answer: ""}]}]`)
	if err != nil {
		t.Fatal(err)
	}
	text, words := Given{"texts/a.txt", Data{File: "data/texts/a.txt"}}, Data{File: "data/words.txt"}
	wantEqual(t, p.Groups[0].Cases[0].Given, []Given{text, {"words.txt", Data{Inline: true, Text: "mine"}}, {"b/c", words}})
	wantEqual(t, p.Groups[0].Cases[1].Given, []Given{{"words.txt", words}, text})
}

func TestBadCallsAreRefusedAtTheirLine(t *testing.T) {
	for entry, cause := range map[string]string{
		`{given: [../x], answer: a}`:                 "outside the problem's folder",
		`{given: {../x: a}, answer: a}`:              "not inside the working folder",
		`{given: {a: x, a/b: y}, answer: a}`:         "cannot both be given",
		`{given: {a: {}}, answer: a}`:                "has no content",
		`{writes: {/etc/x: a}}`:                      "not inside the working folder",
		`{writes: {.grader/ends: a}}`:                "kept for the grader",
		`{writes: {a: x, ./a: y}}`:                   "twice",
		`{writes: [out.txt]}`:                        "no reference",
		`{args: a, answer: {regex: "(a"}}`:           "does not compile",
		`{args: a, answer: {regex: a, contains: a}}`: "both regex and contains",
		`{args: a, answer: {contains: a, shown: b}}`: "only for a regex",
		`{args: a, answer: {}}`:                      "needs one of",
		`{args: a, answer: {any: false}}`:            "only be true",
		`{args: a, command: b, answer: a}`:           "both args and command",
		`{command: " ", answer: a}`:                  "command is empty",
		`{exit: -1}`:                                 "from 0 to 255",
		`{args: a}`:                                  "has no answer",
	} {
		if _, err := loadCalls("cases:\n  - " + entry); err == nil || !strings.HasPrefix(err.Error(), "problem.yaml:2: ") || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", entry, err, cause)
		}
	}
}
