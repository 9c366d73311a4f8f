package jury

import (
	"bytes"
	"io"
	"slices"
	"sync"

	"grader/internal/base/digest"
	"grader/internal/base/fspath"
	"grader/internal/build/program"
	"grader/internal/judge/calls"
	"grader/internal/judge/unittest"
	"grader/internal/sandbox"
	"grader/internal/submission"
	"grader/problems"
)

// Test is one case made concrete: how the program is called, what is expected, and how that is compared.
// Every field counts toward its key, unless it is listed in outsideKey.
type Test struct {
	Call   Call   `digest:"Test.Call"`
	Expect Expect `digest:"Test.Expect"`

	Compare     problems.Compare  `digest:"Test.Compare"`
	Interactor  *problems.Program `digest:"Test.Interactor"`
	CheckerArgs []string          `digest:"Test.CheckerArgs"`
	// JudgeSources holds the digest of each checker's source, and then of the interactor's.
	JudgeSources []string `digest:"Test.JudgeSources"`

	Worth         float64  `digest:"Test.Worth"` // the case's points, which a Kattis score.txt is out of
	ValidatorArgs []string `digest:"Test.ValidatorArgs"`

	kind Kind // nil for Plain
}

// Call is all that a program gets.
type Call struct {
	Input   Data     `digest:"Call.Input"`
	Args    []string `digest:"Call.Args"`
	Command string   `digest:"Call.Command"` // a line of sh that is run in place of the program
	Given   []File   `digest:"Call.Given"`
	Collect []string `digest:"Call.Collect"` // the files that it must leave
	Build   *Build   `digest:"Call.Build"`   // nil for the submission as it is
	Test    string   `digest:"Call.Test"`    // the one of Build.Suite's tests to run

	Rules    *problems.Rules   `digest:"Call.Rules"`    // its source is read, and nothing is run
	Memcheck problems.Memcheck `digest:"Call.Memcheck"` // it is run again under this tool

	IgnorePrompts bool `digest:"Call.IgnorePrompts"` // its prompts are no part of its output
	Transcript    bool `digest:"Call.Transcript"`    // each line of its input is a part of its output, where it was read

	Own problems.Own `digest:"Call.Own"`
}

// File is a file in the working folder.
type File struct {
	Name string `digest:"File.Name"`
	Data Data   `digest:"File.Data"`
}

// Build is a build of the submission that some tests need for themselves.
type Build struct {
	Include map[string][]submission.File `digest:"Build.Include"` // by language; laid over the submission and the problem's own
	Calls   *calls.Rules                 `digest:"Build.Calls"`   // a driver calls its functions
	Suite   *unittest.Suite              `digest:"Build.Suite"`   // a driver runs the teacher's unit tests
	Whole   program.Whole                `digest:"Build.Whole"`   // a command takes its files
}

// Expect is what a program must give.
type Expect struct {
	Answer *Data          `digest:"Expect.Answer"` // nil when the output is not checked, or the checker or the interactor needs none
	Match  problems.Match `digest:"Expect.Match"`
	Exit   problems.Exit  `digest:"Expect.Exit"`
	Stderr *Expectation   `digest:"Expect.Stderr"`
	Writes []Expectation  `digest:"Expect.Writes"` // for each of Call.Collect
}

// outsideKey lists the fields that cannot make an output right or wrong. Worth only scales a score.
var outsideKey = []string{"Test.Worth", "Test.ValidatorArgs", "Compare.AnswerIsData"}

// inFirstKey lists the fields that the key of format 1 had. They keep their places, as hints.json stores keys.
var inFirstKey = []string{"Call.Input", "Expect.Answer", "Test.CheckerArgs", "Test.JudgeSources", "Compare.Mode", "Compare.Absolute",
	"Compare.Relative", "Compare.IgnoreCase", "Compare.ExactSpace", "Compare.KeepBOM", "Compare.Checkers"}

// Key names the test by its content, and is the same on every machine.
func (t *Test) Key() (string, error) {
	input, err := t.Call.Input.Digest()
	if err != nil {
		return "", err
	}
	answer, err := t.Answer().Digest()
	if err != nil {
		return "", err
	}
	rule := t.Compare
	parts := []any{input + answer, rule.Mode, rule.Absolute, rule.Relative, rule.IgnoreCase, rule.ExactSpace, rule.KeepBOM}
	for i, judge := range t.Judges() {
		parts = append(parts, t.JudgeSources[i], judge.Protocol, slices.Concat(judge.Args, t.CheckerArgs))
	}
	later, err := fields(slices.Concat(outsideKey, inFirstKey)).Set(t)
	if later != nil {
		parts = append(parts, later)
	}
	return digest.Of(parts...), err
}

// Question is the same for two tests that repeat each other, whatever they expect.
func (t *Test) Question() (string, error) {
	return ContentKey(t, append([]string{"Test.Expect", "Test.Compare", "Test.JudgeSources"}, outsideKey...)...)
}

// ContentKey names a value by its content, but for the fields with some tags.
func ContentKey(v any, skip ...string) (string, error) {
	set, err := fields(skip).Set(v)
	return digest.Of(set), err
}

func fields(skip []string) digest.Fields {
	return digest.Fields{Skip: skip, Replace: func(v any) (any, bool, error) {
		if suite, ok := v.(unittest.Suite); ok && suite.Sum() != "" {
			return suite.Sum(), true, nil
		}
		data, ok := v.(Data)
		if !ok {
			return nil, false, nil
		}
		sum, err := data.Digest()
		return sum, true, err
	}}
}

// Judges lists the checkers, and then the interactor.
func (t *Test) Judges() []problems.Program {
	if t.Interactor == nil {
		return t.Compare.Checkers
	}
	return append(slices.Clip(t.Compare.Checkers), *t.Interactor)
}

// UsesChecker reports whether the checkers rule on the output.
func (t *Test) UsesChecker() bool {
	return t.Compare.Mode == problems.Checker && t.Expect.Match.Kind == ""
}

// Answer is empty when none is expected.
func (t *Test) Answer() Data {
	if t.Expect.Answer == nil {
		return Data{}
	}
	return *t.Expect.Answer
}

// Data is an input or an answer: in memory when small, and otherwise streamed from disk.
type Data struct {
	sandbox.Input
	sum func() (string, error)
}

// InMemory is data that is at hand.
func InMemory(data []byte) Data { return Data{Input: sandbox.Input{Data: data}} }

// Streamed is data that is read each time it is needed, though only once for its digest.
func Streamed(size int64, open func() (io.ReadCloser, error)) Data {
	return Data{sandbox.Input{Size: size, Open: open}, sync.OnceValues(func() (string, error) { return digest.Stream(open) })}
}

// Len is the size in bytes.
func (d Data) Len() int64 { return max(d.Size, int64(len(d.Data))) }

// Head returns up to n bytes from the start.
func (d Data) Head(n int) ([]byte, error) {
	if d.Open == nil {
		return d.Data[:min(n, len(d.Data))], nil
	}
	return fspath.ReadAtMost(func(string) (io.ReadCloser, error) { return d.Open() }, "", int64(n))
}

// Digest names the content.
func (d Data) Digest() (string, error) {
	if d.sum != nil {
		return d.sum()
	}
	return digest.Bytes(d.Data), nil
}

// FilesKey is the same whichever line ends a checkout gave the files.
func FilesKey(files []submission.File) string {
	var parts []any
	for _, f := range files {
		parts = append(parts, f.Path, digest.Bytes(bytes.ReplaceAll(f.Data, []byte("\r\n"), []byte("\n"))))
	}
	return digest.Of(parts...)
}
