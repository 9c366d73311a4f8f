package problems

import (
	"strings"
	"testing"
)

const signatures = "functions: [\"digits(n: long, base: int) -> int[]\", \"sort_words(words: string[]) -> void\"]\n"

func TestCallsThatDoNotFitAreRefusedAtTheirLine(t *testing.T) {
	for entry, cause := range map[string]string{
		`{call: "digit(1, 2)", returns: "[]"}`:                `did you mean "digits"`,
		`{call: "digits(1)", returns: "[]"}`:                  "takes 2 arguments, not 1",
		`{call: "digits(1, 2.5)", returns: "[]"}`:             "base of digits: 2.5 is no int",
		`{call: "digits(1, 4000000000)", returns: "[]"}`:      "does not fit the 32 bits",
		`{call: "digits(1, 2", returns: "[]"}`:                `expected ")"`,
		`{call: "digits(1, 2)", returns: "1"}`:                "1 is no int[]",
		`{call: "digits(1, 2)", returns: "[]", raises: true}`: "returns and leaves nothing",
		`{call: "digits(1, 2)", leaves: {n: "[]"}}`:           "no array parameter n",
		`{call: "sort_words([a])", raises: true}`:             "text needs quotes",
		`{call: "digits(1, 2)", answer: "1"}`:                 "cannot go with call",
		`{call: "digits(1, 2)"}`:                              "no expected result",
		`{input: a, answer: a, returns: 1}`:                   "only for a case with call",
	} {
		if _, err := loadCalls(signatures + "cases: [" + entry + "]"); err == nil || !strings.HasPrefix(err.Error(), "problem.yaml:2: ") || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", entry, err, cause)
		}
	}
}

func TestAListMayBeWrittenAsYAML(t *testing.T) {
	p, err := loadCalls(signatures + `cases: [{call: 'sortWords(["b", "1"])', leaves: {words: ["1", "b"]}}]`)
	if err != nil {
		t.Fatal(err)
	}
	wantEqual(t, p.Groups[0].Cases[0].Answer.Text, "leaves words [\"1\", \"b\"]\n")
}

func TestASignatureMayNestOnlySoDeep(t *testing.T) {
	for levels, fits := range map[int]bool{8: true, 9: false, 3_000_000: false} {
		_, err := loadCalls(`functions: "f(a: int` + strings.Repeat("[]", levels) + `) -> int"` + "\ncases: [{call: 'f([])', returns: 1}]")
		if (err == nil) != fits || !fits && !strings.Contains(err.Error(), "at most 8 levels of array") {
			t.Errorf("%d levels: got %.200v", levels, err)
		}
	}
}
