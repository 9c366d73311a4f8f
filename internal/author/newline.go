package author

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"grader/cases"
	"grader/internal/jury"
)

// newlines warns of answers that count their input without the final newline that programs get.
// Most inputs that lack one are harmless, so the answers must all hold that count.
func (v *verifier) newlines(ctx context.Context) {
	var names []string
	counts, hasWords := map[int]bool{}, false
	for _, c := range v.usable {
		t, err := v.Test(ctx, c)
		if err != nil || t.Expect.Answer == nil || !v.GainsNewline(c) {
			continue
		}
		input, _ := t.Call.Input.Bytes() // it was read a moment ago
		answer, _ := t.Expect.Answer.Head(4096)
		stored, words := strings.TrimSuffix(string(input), "\n"), strings.Fields(string(answer))
		if !slices.Contains(words, strconv.Itoa(len(stored))) && !slices.Contains(words, strconv.Itoa(utf8.RuneCountInString(stored))) {
			return
		}
		names, counts[len(stored)] = append(names, c.Name), true
		hasWords = hasWords || strings.Trim(stored, "0123456789-. \n") != ""
	}
	isProven := slices.ContainsFunc(v.report.Submissions, func(s Listed) bool { return s.Status == OK && !s.IsWrong() }) ||
		hasReference(v.Problem) && v.report.Status != Failed
	if (hasWords || len(counts) > 2) && !isProven {
		v.report.note(Check{Name: "newlines", Status: Warning, Summary: "the answers seem to count an input that has no final newline, and programs get one",
			Findings: []Finding{{Status: Warning, Message: Brief(names) + ": " + jury.NewlineCure}}})
	}
}

// agreesAsStored reports whether the reference gives the stored answer when no final newline is added to the input.
func (v *verifier) agreesAsStored(ctx context.Context, c *cases.Case) bool {
	if !v.GainsNewline(c) {
		return false
	}
	raw := *c.Case
	raw.Raw = true
	why, err := disagreement(ctx, v.Suite, cases.Trial(raw))
	return why == "" && err == nil
}
