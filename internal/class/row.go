package class

import (
	"grader/internal/base/digest"
	"grader/internal/class/results"
	"grader/internal/similar"
	"grader/runner"
)

// row is the small part of a student that stays in memory: all that a report needs but the page and results.json.
// A receipt keeps it for the next run.
type row struct {
	results.Student `json:"head"` // without Results, Notes and sources

	Parts       []part            `json:"parts"` // by problem
	Notices     []notice          `json:"notices,omitempty"`
	Failures    []results.Failure `json:"failures,omitempty"`
	Code        similar.Student   `json:"code"` // unless the search for similar work is off
	LineSum     string            `json:"line"`
	FeedbackSum string            `json:"feedback"`

	spooled, written results.Span // where the line is in the spool, and in the new results.json
	suspected        bool         // held for what the whole class did, which the next run must decide again
}

// part is a result in brief.
type part struct {
	Points   *float64       `json:"points"`
	Verdict  runner.Verdict `json:"verdict"`
	Held     bool           `json:"held,omitzero"` // and keeps what it earned
	Scored   bool           `json:"scored,omitzero"`
	Language string         `json:"language,omitzero"`
	Unproven bool           `json:"unproven,omitzero"`
	Cases    []caseFacts    `json:"cases,omitempty"`
	Wrong    []wrongOutput  `json:"wrong,omitempty"`
}

func newRow(class *results.Class, student *results.Student, line, feedback []byte) *row {
	r := &row{Student: *student, Notices: noticesOf(student), Failures: results.FailuresOf(class, student),
		LineSum: digest.Bytes(line), FeedbackSum: digest.Bytes(feedback)}
	r.Results, r.Notes, r.Sources, r.OtherSources = nil, nil, nil, nil
	for i, result := range student.Results {
		p := part{Points: student.Points(class, i), Verdict: result.Verdict, Held: result.Held != nil,
			Scored: result.Score != nil && len(result.Cases) > 0, Language: result.Language, Unproven: result.UnprovenFiles}
		p.Cases, p.Wrong = factsOf(result)
		r.Parts = append(r.Parts, p)
	}
	return r
}
