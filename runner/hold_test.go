package runner

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

func TestHeldResultHasNoScoreUntilAccepted(t *testing.T) {
	earned := func() *Result {
		return &Result{Verdict: WA, Score: new(4.0), Groups: []GroupResult{{Name: "all", Score: new(4.0)}},
			Cases: []CaseResult{{Name: "one", Verdict: WA, Hidden: true, Hold: "the secret input"}}}
	}
	r := earned()
	r.holdCases()
	if r.Verdict != JE || r.Score != nil || r.Groups[0].Score != nil || !strings.Contains(r.Held.Reasons[0], "secret") {
		t.Errorf("held: %+v", r)
	}
	if shown, _ := json.Marshal(r.ForStudent()); strings.Contains(string(shown), "secret") {
		t.Errorf("a student reads %s", shown)
	}
	if r.Accept(); !reflect.DeepEqual(r, earned()) {
		t.Errorf("accepted: %+v", r)
	}
}
