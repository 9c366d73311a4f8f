package jury

import (
	"errors"
	"testing"
	"testing/fstest"

	"grader/internal/build/program"
	"grader/problems"
)

// openJury takes a problem's keys, and then the names and texts of its shell scripts.
func openJury(t *testing.T, keys string, scripts ...string) *Jury {
	t.Helper()
	t.Setenv("GRADER_CACHE", t.TempDir())
	fsys := fstest.MapFS{"problem.yaml": {Data: []byte("limits: {time: 30s}\ncases: [{input: a, answer: a}]\n" + keys)}}
	for i := 0; i < len(scripts); i += 2 {
		fsys[scripts[i]] = &fstest.MapFile{Data: []byte("#!/bin/sh\n" + scripts[i+1] + "\n"), Mode: 0o755}
	}
	p, err := problems.Load(fsys, "problem.yaml")
	if err != nil {
		t.Fatal(err)
	}
	host, err := program.Open(program.Options{Jobs: 1})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = host.Close() })
	return New(host, p)
}

func asking(input, answer string) *Test {
	return &Test{Call: Call{Input: data(input)}, Expect: Expect{Answer: new(data(answer))}, Compare: problems.Compare{Mode: problems.Lines}}
}

func TestOneSolutionThatPassesProvesATest(t *testing.T) {
	j := openJury(t, "reference: copy\nsubmissions: [{path: b, expect: AC}, {path: c, expect: WA}]", "copy", "cat", "b", "echo b", "c", "echo c")
	for answer, want := range map[string]bool{"a": true, "b": true, "c": false} {
		if proof := j.Prove(t.Context(), asking("a", answer), nil); proof.Passed != want || (proof.Failure == nil) != want {
			t.Errorf("the answer %s: got %+v", answer, proof)
		}
	}
}

func TestTheReferenceAnswersOrItsFailureIsOurs(t *testing.T) {
	j := openJury(t, "reference: ref", "ref", `read n; [ $n = 1 ] && echo one`)
	if reply, err := j.Answer(t.Context(), asking("1\n", "")); err != nil || string(reply.Output) != "one\n" {
		t.Errorf("got %q, %v", reply.Output, err)
	}
	_, err := j.Answer(t.Context(), asking("2\n", ""))
	if _, ours := errors.AsType[*Error](err); !ours {
		t.Errorf("a reference that fails: got %v", err)
	}
}

func TestAValidatorGivesItsReason(t *testing.T) {
	j := openJury(t, "validator: check", "check", `read n; [ $n = 1 ] || { echo not one; exit 1; }`)
	if err := j.Validate(t.Context(), asking("1\n", "")); err != nil {
		t.Error(err)
	}
	if illegal, ok := errors.AsType[*IllegalError](j.Validate(t.Context(), asking("2\n", ""))); !ok || illegal.Reason != "not one" {
		t.Errorf("got %v", illegal)
	}
}
