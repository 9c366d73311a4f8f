// Package results is results.json as plain data. Every file that `grader grade` writes is a pure function of it.
//
// A large class does not fit in memory, so it comes in two parts: a small *Class, and a
// sequence of students in order of ID. A report takes both:
//
//	func Write(w io.Writer, class *results.Class, students results.Students) error
//
// It should keep little of each student. All of this is for staff: hidden cases are not redacted.
// Text has been through text.Visible, but may hold markup and formulas.
package results

import (
	"encoding/json"
	"iter"
	"time"

	"grader/runner"
)

// Format is the version of results.json.
const Format = 1

// Students yields each student in order, or an error and then no more. It can be ranged over again.
type Students = iter.Seq2[*Student, error]

// Class is results.json without its students.
type Class struct {
	Format        int       `json:"format"`
	GraderVersion string    `json:"grader_version"`
	Title         string    `json:"title"`
	Layout        string    `json:"layout"` // the kind of download
	MaxScore      float64   `json:"max_score"`
	Problems      []Problem `json:"problems"`
	Manual        []Mark    `json:"manual,omitempty"`      // their maximums are part of MaxScore
	MarkFiles     []string  `json:"marks_files,omitempty"` // the base names of the files that gave marks and comments
	Revealed      bool      `json:"revealed,omitempty"`    // feedback shows the hidden cases
	Inputs        Inputs    `json:"inputs"`
	Shard         *Shard    `json:"shard,omitempty"`
	Counts        Counts    `json:"counts"`
	Looks         []Look    `json:"needs_a_look"`
	Suspects      []Suspect `json:"suspect_cases"`
	Warnings      []Warning `json:"warnings,omitempty"`
	Similar       *Similar  `json:"similar,omitempty"`

	SameFailures []SameFailure `json:"same_failures"`

	// KeptMarks is all that staff have typed, also for students and marks that are gone.
	KeptMarks   []MarkCell `json:"kept_marks,omitempty"`
	MarkDigests []string   `json:"marks_digests,omitempty"` // of the files that gave it
}

// Problem is one problem of the assignment. Names are unique.
type Problem struct {
	Name   string `json:"problem"`
	Title  string `json:"title,omitempty"`
	Digest string `json:"digest"`
	// Points is its worth in the assignment. A result's score is scaled from MaxScore to it.
	Points   float64 `json:"points"`
	MaxScore float64 `json:"max_score"`
	// Bonus is what its bonus groups can add to MaxScore.
	Bonus float64 `json:"bonus,omitempty"`
	// Match is the patterns that pick its files out of a submission.
	Match []string `json:"match,omitempty"`
	Cases []Case   `json:"cases"`
}

// Case names one case of a problem.
type Case struct {
	Name     string       `json:"name"`
	Group    string       `json:"group"`
	Hidden   bool         `json:"hidden,omitempty"`
	Decision CaseDecision `json:"decision,omitempty"`
}

// CaseDecision is what staff have decided about a case.
type CaseDecision string

// The decisions.
const (
	Keep CaseDecision = "keep" // its failures stand
	Drop CaseDecision = "drop" // its points go to the rest of its group
)

// Decided names the cases that have a decision.
func (p *Problem) Decided(decision CaseDecision) (names []string) {
	for _, c := range p.Cases {
		if c.Decision == decision {
			names = append(names, c.Name)
		}
	}
	return names
}

// Inputs holds digests of what was read besides the problems. Shards of one run agree on them.
type Inputs struct {
	Class     string `json:"class"`
	Roster    string `json:"roster,omitempty"`
	Decisions string `json:"decisions,omitempty"`
	Marks     string `json:"marks,omitempty"`
	Languages string `json:"languages,omitempty"`
	// Collection is the state of a collected class, which is not returned to once that has changed.
	Collection string `json:"collection,omitempty"`
}

// Shard says that only a part of the class is here.
type Shard struct {
	Index int `json:"index"` // from 1
	Count int `json:"count"`
	// Gradebook is what merging will fill in, if the roster is a platform's.
	Gradebook *Gradebook `json:"gradebook,omitempty"`
	// Terms is what merging needs to apply marks and decisions again. Only package class reads it.
	Terms json.RawMessage `json:"terms,omitempty"`
}

// Gradebook is a platform's gradebook or worksheet as it was given, and the column that was asked for.
type Gradebook struct {
	Data   []byte `json:"data"`
	Column string `json:"column,omitempty"`
}

// Counts is the number of students, in all and by status.
type Counts struct {
	Students  int `json:"students"`
	Graded    int `json:"graded"`
	Missing   int `json:"missing"`
	NeedsLook int `json:"needs_a_look"`
	Held      int `json:"judge_error"`
	Excused   int `json:"excused,omitempty"`
	// Unmarked counts those of NeedsLook who wait only for manual marks. Looks does not list them.
	Unmarked int `json:"unmarked,omitempty"`
}

// Look is something that a person must settle.
type Look struct {
	Student string `json:"student,omitempty"` // an ID; empty for a file that is nobody's
	File    string `json:"file,omitempty"`
	Reason  string `json:"reason"`
}

// Suspect is a case that nearly everyone fails with the same output.
type Suspect struct {
	Problem string `json:"problem"`
	Case    string `json:"case"`
	// Of the Ran students whose programs ran on it, Same gave that output.
	Same         int    `json:"same"`
	Ran          int    `json:"ran"`
	OutputDigest string `json:"output_digest"`
	Message      string `json:"message"` // how it differs from the answer
}

// Warning is a cause of lost points that staff may want to remove. It holds no grade.
type Warning struct {
	Cause    string   `json:"cause"`
	Cure     string   `json:"cure"`
	Students []string `json:"students"` // the IDs of those whom it hit
}

// Status says whether a student has a grade, and if not, why.
type Status string

// The statuses.
const (
	Graded    Status = "graded"
	Missing   Status = "missing"      // nothing handed in: the score is 0
	NeedsLook Status = "needs_a_look" // there is no score until a person decides
	Held      Status = "judge_error"  // the failure is or may be ours: there is no score
	Excused   Status = "excused"      // staff have left the grade out: there is no score, and none is awaited
)

// Student is one student's grade.
type Student struct {
	ID     string `json:"student"`
	Name   string `json:"name,omitempty"`
	Status Status `json:"status"`
	// Score is the grade, and Earned what it was before Adjustments, with the marks given so far. Each is nil when there is none.
	Score       *float64     `json:"score"`
	MaxScore    float64      `json:"max_score"`
	Earned      *float64     `json:"earned"`
	Adjustments []Adjustment `json:"adjustments,omitempty"`
	Marking

	Late        bool `json:"late,omitempty"`
	LateSeconds int  `json:"late_seconds,omitempty"` // if the platform's mark says how late
	// PenaltyDue is the late penalty on the points so far. It becomes an adjustment when all the marks are given.
	PenaltyDue *Adjustment `json:"penalty_due,omitempty"`
	Submitted  time.Time   `json:"submitted,omitzero"`
	// Reason says why the status is NeedsLook or Held.
	Reason string `json:"reason,omitempty"`
	// Notes list what was done to the download: names restored, attempts passed over.
	Notes []string `json:"notes,omitempty"`
	// Attempt is nil unless the work is a commit, or one of several uploads.
	Attempt *Attempt `json:"attempt,omitempty"`
	// Feedback is the student's own file, as a path from results.json.
	Feedback string `json:"feedback"`
	// ReturnAs is the name of their feedback in the platform's zip. The members of a team share one.
	ReturnAs string `json:"return_as,omitempty"`
	// Team is the ID of the first of the students who handed this work in together, if several did.
	Team string `json:"team,omitempty"`
	// RosterRow is the student's place among the roster's students, from 1, or 0.
	RosterRow int `json:"roster_row,omitempty"`

	// Results has one entry for each of Class.Problems, in order. Its Cases are the problem's, in order,
	// or none: under MISSING, and under SKIP, which marks work that needs a look and has no score.
	Results []*runner.Result `json:"results"`

	// Sources has the files for each of Class.Problems, in order, or is empty: nothing could be read, or an
	// earlier grader wrote the results. OtherSources are the files that belong to no problem. Both can be large.
	Sources      [][]Source `json:"sources,omitempty"`
	OtherSources []Source   `json:"other_sources,omitempty"`
}

// AdjustmentKind is a kind of staff decision.
type AdjustmentKind string

// The kinds.
const (
	LatePenalty AdjustmentKind = "late_penalty"
	Extension   AdjustmentKind = "extension"
	Override    AdjustmentKind = "override"
	Accepted    AdjustmentKind = "accept" // a grade that would be held stands as earned
	OfCase      AdjustmentKind = "case"   // one is kept or dropped
	Adjusted    AdjustmentKind = "adjust" // points are added or taken off
	Excusal     AdjustmentKind = "excused"
)

// Adjustment is a staff decision as it applied to one student.
type Adjustment struct {
	Kind    AdjustmentKind `json:"kind"`
	Problem string         `json:"problem,omitempty"` // of an override of one problem's points
	Points  *float64       `json:"points,omitempty"`  // that an override sets
	// Change is the points gained or lost. An override of no score gains all of its points.
	Change float64 `json:"change"`
	// Summary is the decision in words, such as "2 days late: -20%". Reason is the staff's own.
	Summary string `json:"summary"`
	Reason  string `json:"reason,omitempty"`
}

// Similar is what the search for similar work needs besides the students' own files.
type Similar struct {
	Off     bool    `json:"off,omitempty"`
	Starter []Given `json:"starter,omitempty"`
	Known   []Given `json:"known,omitempty"`
	// Solutions are the problems' references and listed solutions.
	Solutions []Given `json:"solutions,omitempty"`
}

// Given is code that is not a student's: what they were given, or a source that they could have copied.
type Given struct {
	Name    string   `json:"name"`
	Problem string   `json:"problem,omitempty"` // empty for every problem
	Sources []Source `json:"sources"`
}
