package unit

import (
	"strings"
	"testing"

	"grader/internal/judge/jury"
	"grader/internal/judge/unittest"
	"grader/internal/sandbox"
)

func TestFrameworkTimeoutOnABusyMachineIsNoVerdict(t *testing.T) {
	for word, want := range map[string]jury.Verdict{"timeout": jury.TLE, "starved": jury.JE} {
		request := unittest.NewRequest([]string{"T.a"})
		token, _, _ := strings.Cut(string(request.Bytes()), "\n")
		written := strings.ReplaceAll("#\tbegin\tT.a\n#\t"+word+"\tT.a\ttest timed out\n#\tpass\tT.a\n#\tend\tT.a\t1\n", "#", token)
		r := &suiteRun{limits: sandbox.Limits{CPU: 1e9}, outcomes: map[string]jury.Outcome{}}
		r.settle("T.a", sandbox.Usage{}, *request.Read([]byte(written)).Begun["T.a"])
		got, err := Kind.Evaluate(t.Context(), nil, nil, r.outcomes["T.a"])
		if err != nil || got.Verdict != want || !strings.Contains(got.Message, "test timed out") {
			t.Errorf("%s: got %+v, %v; want %s", word, got, err, want)
		}
	}
}
