package stress

import (
	"slices"

	"grader/cases"
	"grader/internal/author"
	"grader/runner"
)

// reportFormat is the version of Report's JSON form.
const reportFormat = 1

// Report is the outcome of a search.
type Report struct {
	Format  int     `json:"format"`
	Problem string  `json:"problem"`
	Seed    int64   `json:"seed"`
	Class   bool    `json:"class"`
	Inputs  int     `json:"inputs"`  // different ones, for the submission that got the most
	Seconds float64 `json:"seconds"` // of the search alone

	Findings    []*Finding    `json:"findings"`
	Submissions []*Submission `json:"submissions"`
	Warnings    []string      `json:"warnings"`
}

// Status is what became of a submission.
type Status string

// The statuses.
const (
	Passed     Status = "passed"
	Failed     Status = "failed"
	Caught     Status = "fails_suite" // so it was left out of a class's search
	Uncompiled Status = "compile_error"
	Unusable   Status = "unusable"
	Unjudged   Status = "judge_error"
)

// Submission is one submission's part in a search.
type Submission struct {
	Name    string `json:"name"`
	Status  Status `json:"status"`
	Inputs  int    `json:"inputs"`
	Message string `json:"message,omitempty"`
	// PassesSuite is nil when the suite was not run. FailsCase is the first case that failed.
	PassesSuite *bool  `json:"passes_suite,omitempty"`
	FailsCase   string `json:"fails_case,omitempty"`
}

// Finding is an input on which some submissions fail.
type Finding struct {
	Data []byte `json:"-"`
	// JSON has the input as text, or else in base 64.
	Text   *string `json:"input,omitempty"`
	Binary []byte  `json:"input_base64,omitempty"`

	// The generator's call that gave the input before it was shrunk, and its size then.
	Args          []string `json:"generator_args"`
	Seed          int64    `json:"generator_seed"`
	OriginalBytes int      `json:"original_bytes"`
	Shrunk        bool     `json:"shrunk"`
	// TweakOf is the case that it came from, if not from the generator.
	TweakOf string `json:"tweak_of,omitempty"`
	// Validated is false when the problem has no validator. Then Vote and Unusual are all that speak for and against it.
	Validated bool  `json:"validated"`
	Vote      *Vote `json:"vote,omitempty"`
	Unusual   bool  `json:"unusual,omitempty"`
	// CutShort says that time ran out while shrinking.
	CutShort bool `json:"shrinking_cut_short,omitempty"`

	Failures []Failure `json:"failures"`
	// Dissenters is how many submissions give one and the same wrong output, when they are most of those that pass the suite.
	Dissenters int `json:"dissenters,omitempty"`
	// Wanted is false when there are several submissions, and the suite already catches all that fail here.
	Wanted bool   `json:"-"`
	Saved  *Saved `json:"saved,omitempty"`

	raw   bool // the input is used byte for byte
	call  author.Call
	trial *cases.Case // if the reference has answered it
}

// Saved is the case that holds a finding.
type Saved struct {
	Case      string `json:"case"`
	Group     string `json:"group,omitempty"`
	Duplicate bool   `json:"duplicate,omitempty"` // it was there before
}

// Failure is how a submission fails on a finding.
type Failure struct {
	Submission string            `json:"submission"`
	Result     runner.CaseResult `json:"result"`
	Hint       string            `json:"hint,omitempty"`
}

// With lists the submissions that have one of the statuses.
func (r *Report) With(statuses ...Status) []*Submission {
	return slices.DeleteFunc(slices.Clone(r.Submissions), func(s *Submission) bool { return !slices.Contains(statuses, s.Status) })
}
