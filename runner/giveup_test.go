package runner

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

// looper never ends on the input 1. On 2 it sleeps.
const looper = `read n; [ "$n" = 2 ] && sleep 60; while [ "$n" = 1 ]; do :; done; echo done`

// loopSpec has a group for each word, and a case for each digit.
func loopSpec(top string, groups ...string) string {
	spec := "limits: {time: 50ms, wall: 300ms}\n" + top + "\ngroups:\n"
	for _, inputs := range groups {
		inputs, keys, _ := strings.Cut(inputs, " ")
		spec += "  - " + keys + "\n    cases:\n"
		for i, input := range inputs {
			spec += fmt.Sprintf("      - {input: \"%c\\n%d\", answer: done}\n", input, len(spec)+i)
		}
	}
	return spec
}

func TestGivingUpDependsOnlyOnTheOrderOfCases(t *testing.T) {
	testkit.Slow(t)
	groups := []string{"0101000", "11110 give_up_after: never", "200 give_up_after: 1", "011"}
	const verdicts = "AC TLE AC TLE SKIP SKIP SKIP TLE TLE TLE TLE AC TLE SKIP SKIP AC TLE TLE"
	for _, jobs := range []int{1, 8} {
		r := judge(t, openSuite(t, jobs, loopSpec("give_up_after: 2", groups...)), "main", looper)
		want(t, r, verdicts, 4)
		notes := []string{"gave up on the group group-1 after 2 timeouts: no points for the 3 cases left",
			"gave up on the group group-3 after 1 timeout: no points for the 2 cases left"}
		if !slices.Equal(r.ForStudent().Notes, notes) || r.Verdict != TLE {
			t.Errorf("got %s with notes %q", r.Verdict, r.Notes)
		}
		for _, i := range []int{1, 3, 12} {
			if r.Cases[i].FirstRun == nil {
				t.Errorf("with %d jobs, timeout %d counted without being confirmed", jobs, i)
			}
		}
	}
}

func TestGivingUpDoesNotDependOnTheStore(t *testing.T) {
	store := new(mapStore)
	with := func(top string) *Result {
		return judgeWith(t, openSuite(t, 4, loopSpec(fmt.Sprintf("%-20s", top), "0111010")), source(t, "main", looper), Options{Store: store})
	}
	want(t, with("give_up_after: 1"), "AC TLE SKIP SKIP SKIP SKIP SKIP", 1)
	store.takePuts()
	if want(t, with("give_up_after: 1"), "AC TLE SKIP SKIP SKIP SKIP SKIP", 1); store.takePuts() > 0 {
		t.Error("a regrade ran cases")
	}
	want(t, with(""), "AC TLE TLE TLE AC TLE AC", 3)
	r := with("give_up_after: 4")
	if want(t, r, "AC TLE TLE TLE AC TLE SKIP", 2); r.Cases[5].FirstRun == nil {
		t.Error("a stored timeout counted without being confirmed")
	}
}

func TestAnOverturnedTimeoutGivesNothingUp(t *testing.T) {
	for _, jobs := range []int{1, 4} {
		suite := openSuite(t, jobs, loopSpec("give_up_after: 1", "000100"))
		store := new(mapStore)
		s, err := Prepare(t.Context(), suite, source(t, "main", looper), Options{Store: store})
		testkit.Must(t, err)
		s.record(t.Context(), suite.Cases()[1], CaseResult{Verdict: TLE}) // as a busy machine would have it
		want(t, judgeWith(t, suite, source(t, "main", looper), Options{Store: store}), "AC AC AC TLE SKIP SKIP", 3)
	}
}

func TestAnInterimScoreCountsNothingThatMayBeGivenUp(t *testing.T) {
	all := openSuite(t, 1, loopSpec("give_up_after: 2", "01100")).Cases()
	var interim Interim
	interim.begin(nil, &Result{}, all)
	for i, verdict := range map[int]Verdict{0: AC, 2: TLE, 3: AC} {
		interim.note(t.Context(), all[i], CaseResult{Verdict: verdict})
	}
	want(t, interim.Result(), "AC SKIP TLE SKIP SKIP", 1)
	interim.note(t.Context(), all[1], CaseResult{Verdict: AC})
	want(t, interim.Result(), "AC AC TLE AC SKIP", 3)
}

func TestAGivenUpCaseKeepsTheOutcomeOfItsTwin(t *testing.T) {
	const spec = "limits: {time: 50ms}\ngive_up_after: 1\ncases: [{input: 0, answer: done}, {input: 1, answer: done}, {input: 0, answer: done}]"
	store := new(mapStore)
	for _, regrade := range []bool{false, true} {
		want(t, judgeWith(t, openSuite(t, 1, spec), source(t, "main", looper), Options{Store: store}), "AC TLE SKIP", 1)
		if store.takePuts() > 0 && regrade {
			t.Error("a regrade ran cases")
		}
	}
}
