package jury

import (
	"strings"
	"testing"

	"grader/internal/sandbox"
	"grader/problems"
)

func data(s string) Data { return InMemory([]byte(s)) }

func TestLimitsComeBeforeACrash(t *testing.T) {
	for stop, want := range map[sandbox.Stop]Verdict{
		sandbox.NotStopped: RE, sandbox.CPULimit: TLE, sandbox.WallLimit: TLE, sandbox.MemoryLimit: MLE,
		sandbox.OutputLimit: OLE, sandbox.ScratchLimit: OLE, sandbox.Starved: JE, sandbox.Stopped: JE,
	} {
		if got := (Outcome{Usage: sandbox.Usage{Stop: stop, Signal: 9}}).Failed(); got.Verdict != want {
			t.Errorf("%v: got %+v, want %s", stop, got, want)
		}
	}
	if got := (Outcome{Usage: sandbox.Usage{ExitCode: 1}, OutOfMemory: true}).Failed(); got.Verdict != MLE {
		t.Errorf("a runtime that ran out of memory: got %+v", got)
	}
}

func TestAnOutcomeMeetsAllThatIsExpected(t *testing.T) {
	three, anything := Expect{Answer: new(data("3\n"))}, problems.Match{Kind: problems.Any}
	fails := Expect{Match: anything, Exit: problems.Nonzero}
	complains := Expect{Match: anything, Stderr: &Expectation{data("usage"), problems.Match{Kind: problems.Contained}}}
	writes := Expect{Match: anything, Writes: []Expectation{{Data: data("x\n")}}}
	stderr := func(s string) sandbox.Ends { return sandbox.Ends{Head: []byte(s)} }
	for name, c := range map[string]struct {
		expect  Expect
		usage   sandbox.Usage
		want    Verdict
		message string
	}{
		"the answer":             {three, sandbox.Usage{Stdout: []byte("3 \n")}, AC, ""},
		"another answer":         {three, sandbox.Usage{Stdout: []byte("4\n")}, WA, "4"},
		"the answer and a crash": {three, sandbox.Usage{Stdout: []byte("3\n"), ExitCode: 1}, RE, "status 1"},
		"a failure as asked":     {fails, sandbox.Usage{ExitCode: 2}, AC, ""},
		"no failure":             {fails, sandbox.Usage{}, WA, "expected any other status"},
		"a signal is no status":  {fails, sandbox.Usage{Signal: 11}, RE, ""},
		"nor is a panic":         {fails, sandbox.Usage{ExitCode: 2, Stderr: stderr("panic: x\n\ngoroutine 1")}, RE, ""},
		"a complaint":            {complains, sandbox.Usage{Stderr: stderr("usage: a b")}, AC, ""},
		"no complaint":           {complains, sandbox.Usage{}, WA, `standard error does not contain "usage"`},
		"the file":               {writes, sandbox.Usage{Collected: map[string][]byte{"out": []byte("x\n")}}, AC, ""},
		"a wrong file":           {writes, sandbox.Usage{Collected: map[string][]byte{"out": []byte("y\n")}}, WA, "out, "},
		"no file":                {writes, sandbox.Usage{}, WA, "out was not written"},
	} {
		test := &Test{Expect: c.expect, Compare: problems.Compare{Mode: problems.Lines}}
		if c.expect.Writes != nil {
			test.Call.Collect = []string{"out"}
		}
		got, err := new(Jury).Evaluate(t.Context(), test, Outcome{Usage: c.usage})
		if err != nil || got.Verdict != c.want || !strings.Contains(got.Message, c.message) {
			t.Errorf("%s: got %s %q, %v; want %s %q", name, got.Verdict, got.Message, err, c.want, c.message)
		}
	}
}

func TestWhatCannotBeMetOrCheckedIsOurFault(t *testing.T) {
	tooLong := Outcome{Usage: sandbox.Usage{Stop: sandbox.OutputLimit}, Limits: sandbox.Limits{Output: 2}}
	if _, err := new(Jury).Evaluate(t.Context(), &Test{Expect: Expect{Answer: new(data("12345"))}}, tooLong); err == nil {
		t.Error("an answer over the output limit counts against the program")
	}
	expect := Expect{Match: problems.Match{Kind: problems.Any}, Stderr: &Expectation{data("x"), problems.Match{Kind: problems.Contained}}}
	cut := Outcome{Usage: sandbox.Usage{Stderr: sandbox.Ends{Head: []byte("a"), Tail: []byte("b"), Omitted: 9}}}
	if _, err := new(Jury).Evaluate(t.Context(), &Test{Expect: expect}, cut); err == nil {
		t.Error("a text that may lie in the part of standard error that was dropped counts as absent")
	}
}

func TestARightAnswerIsSeenBeforeACrash(t *testing.T) {
	test := &Test{Expect: Expect{Answer: new(data("3\n"))}, Compare: problems.Compare{Mode: problems.Lines}}
	for printed, want := range map[string]bool{"3\n": true, "4\n": false, "": false} {
		o := Outcome{Usage: sandbox.Usage{Stdout: []byte(printed), Signal: 11}}
		if new(Jury).PrintedRight(t.Context(), test, o) != want {
			t.Errorf("%q: want %v", printed, want)
		}
	}
}

func TestACommandCannotHideACrash(t *testing.T) {
	for record, want := range map[string]int{"0\n\x00139\n\x00": 11, "1\n\x00": 0, "141\n\x00": 0} {
		o := Outcome{Usage: sandbox.Usage{Collected: map[string][]byte{commandEnds: []byte(record)}}}
		if err := o.readCommandEnds(); err != nil || o.Signal != want {
			t.Errorf("%q: got signal %d, %v; want %d", record, o.Signal, err, want)
		}
	}
}

func TestOnlyTheShellCanSayThatACommandIsBroken(t *testing.T) {
	for speaker, want := range map[string]bool{secretShellName(): true, shellName: false} {
		o := Outcome{Usage: sandbox.Usage{Stderr: sandbox.Ends{Head: []byte(speaker + ": 1: lint: not found\n")}}}
		if err := o.readCommandEnds(); (err != nil) != want {
			t.Errorf("%s: got %v", speaker, err)
		}
	}
}
