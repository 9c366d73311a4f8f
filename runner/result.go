// Package runner judges a submission: it runs each case, compares and scores.
package runner

import (
	"strconv"

	"grader/internal/judge/jury"
)

// Verdict is the outcome of a case or of a whole submission.
type Verdict = jury.Verdict

// The verdicts.
const (
	AC  = jury.AC  // accepted
	WA  = jury.WA  // wrong answer
	TLE = jury.TLE // time limit exceeded
	MLE = jury.MLE // memory limit exceeded
	OLE = jury.OLE // output limit exceeded
	RE  = jury.RE  // run-time error
	JE  = jury.JE  // judge error: our fault, so there is no score

	CE      Verdict = "CE"      // compile error
	Skip    Verdict = "SKIP"    // not run
	Missing Verdict = "MISSING" // no submission
)

// ResultFormat is the version of Result's JSON form.
const ResultFormat = 1

// Result is the judgement of one submission. Text that came from a program or
// from test data is valid UTF-8, with control and invisible characters spelled out.
type Result struct {
	Format           int    `json:"format"`
	GraderVersion    string `json:"grader_version"`
	Problem          string `json:"problem"`
	ProblemDigest    string `json:"problem_digest"`
	Submission       string `json:"submission"`
	SubmissionDigest string `json:"submission_digest"`
	Language         string `json:"language"`
	BuildLog         string `json:"build_log"`

	Verdict   Verdict  `json:"verdict"`
	Score     *float64 `json:"score"` // nil under JE
	MaxScore  float64  `json:"max_score"`
	Partial   bool     `json:"partial"`
	Isolation string   `json:"isolation"`

	// Message explains a CE, MISSING or JE that belongs to no one case.
	Message      string `json:"message,omitempty"`
	StaffMessage string `json:"staff_message,omitempty"`
	// Held is there when the JE is a grade that waits for staff.
	Held  *Held    `json:"held,omitempty"`
	Hints []string `json:"hints"`
	// Advice never changes a verdict. It comes from the source and the visible cases alone.
	Advice []Advice `json:"advice,omitempty"`
	// Edit is the change that was found to mend the line which Advice names. It is for staff alone.
	Edit *Edit `json:"edit,omitempty"`
	// Notes list repairs made to the working copy and choices made for the student.
	Notes []string `json:"notes,omitempty"`
	// UnprovenFiles says that it passes no case, with a driver or included code that no solution shows to work.
	UnprovenFiles bool `json:"unproven_files,omitempty"`
	// Withheld counts hidden cases that this copy of the problem lacks.
	Withheld int `json:"withheld,omitempty"`

	Groups []GroupResult `json:"groups"`
	Cases  []CaseResult  `json:"cases"`

	// Parts are the problems of an assignment. Groups and Cases are then all of theirs, named PROBLEM/NAME, in the assignment's points.
	Parts []Part `json:"problems,omitempty"`
}

// Part is the result of one problem, and what it is worth in an assignment.
type Part struct {
	*Result
	Points    *float64 `json:"points"` // nil under JE
	MaxPoints float64  `json:"max_points"`
	Files     []string `json:"files"` // those of the submission that it got
}

// Advice explains a likely cause of failure. File and Line are there when they are known.
type Advice struct {
	Kind    string `json:"kind"`
	Message string `json:"message"`
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"` // from 1
}

// Edit is a small change after which a submission passes every visible case, and agrees with the reference on further inputs.
type Edit struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Text string `json:"text"` // of the changed lines
}

// GroupResult is the score of one group.
type GroupResult struct {
	Name     string   `json:"name"`
	Score    *float64 `json:"score"` // nil when a case of it is JE
	MaxScore float64  `json:"max_score"`
	Hidden   bool     `json:"hidden,omitempty"`
	// Bonus says that MaxScore is no part of the result's, whose score may so exceed its maximum.
	Bonus bool `json:"bonus,omitempty"`
	// Visibility is Gradescope's word by which a hidden group's tests hide themselves. Students do not learn their names.
	Visibility string `json:"visibility,omitempty"`
	// Blocked names a required group whose failure cost this one its points.
	Blocked string `json:"blocked_by,omitempty"`
}

// CaseResult is the outcome of one case.
type CaseResult struct {
	Name    string  `json:"name"`
	Group   string  `json:"group"`
	Verdict Verdict `json:"verdict"`
	Hidden  bool    `json:"hidden,omitempty"`

	Timing
	MemoryKiB int64 `json:"memory_kib,omitempty"`
	// MemoryAtMost says that MemoryKiB is only an upper bound: the peak of a runtime that ran other cases too.
	MemoryAtMost bool `json:"memory_at_most,omitempty"`
	// FirstRun is the timing of a close call that was then run again alone.
	FirstRun *Timing `json:"first_run,omitempty"`
	// Credit is the share, from 0 to 1, that a checker gave. Without it AC earns all and the rest nothing.
	Credit *float64 `json:"credit,omitempty"`

	Message      string `json:"message,omitempty"`
	StaffMessage string `json:"staff_message,omitempty"`
	// Solved says of a failure that a solution passes the case.
	Solved bool `json:"solved,omitempty"`
	// StudentMessage stands for all that students would read of a visible case besides its verdict.
	StudentMessage string `json:"student_message,omitempty"`
	// Hold says why the verdict may not be right. It holds the whole result.
	Hold     string `json:"hold,omitempty"`
	ExitCode int    `json:"exit_code,omitempty"`
	Signal   string `json:"signal,omitempty"`
	// OutputDigest is equal for wrong answers that differ only in white space.
	OutputDigest string  `json:"output_digest,omitempty"`
	Detail       *Detail `json:"detail,omitempty"`

	output *output  // until advice has been given
	warm   *warmRun // nil for a new process
}

// Timing is how long one run took.
type Timing struct {
	CPUMillis  float64 `json:"cpu_ms,omitempty"`
	WallMillis float64 `json:"wall_ms,omitempty"`
}

// Detail is the evidence of a failure, clipped to a few kilobytes.
type Detail struct {
	Input Excerpt `json:"input"`
	// Test is a unit test's file and id. Stderr is then the trace of its failure, and Got what it printed.
	Test string `json:"test,omitempty"`
	// Command is how the program was started, when it got arguments or the case has a command. $PROGRAM stands for it.
	Command string `json:"command,omitempty"`
	// Given is the first few files that the case put in the working folder, and MoreGiven counts the rest.
	Given     []GivenFile `json:"given,omitempty"`
	MoreGiven int         `json:"more_given,omitempty"`
	// Subject names what Expected and Got show, when that is not standard output: "standard error" or a file.
	Subject string `json:"subject,omitempty"`
	// Lacks is text of several lines that had to be contained.
	Lacks *Excerpt `json:"lacks,omitempty"`
	// Line and Column, from 1, locate the first difference in the output.
	Line   int `json:"line,omitempty"`
	Column int `json:"column,omitempty"`
	// Expected and Got are the lines around that difference.
	Expected *Excerpt `json:"expected,omitempty"`
	Got      *Excerpt `json:"got,omitempty"`
	// Stderr is both ends of standard error, with a marker where it was cut.
	Stderr string `json:"stderr,omitempty"`
	// Transcript is an interaction: "> " starts the submission's lines and "< " the interactor's.
	Transcript string `json:"transcript,omitempty"`
	// Places are where the source breaks a rule.
	Places []Place `json:"places,omitempty"`
}

// Place is a line of the submission's source, and what is wrong there.
type Place struct {
	File    string `json:"file"`
	Line    int    `json:"line"` // from 1
	Message string `json:"message"`
}

// GivenFile is a file in the working folder. Text is its start, unless it is binary.
type GivenFile struct {
	Name string   `json:"name"`
	Size int64    `json:"size"`
	Text *Excerpt `json:"text,omitempty"`
}

// Excerpt is consecutive lines of a text. A clipped line shows "…" at the cut.
type Excerpt struct {
	FirstLine int      `json:"first_line"` // from 1
	Lines     []string `json:"lines"`
	More      bool     `json:"more,omitempty"` // further lines follow
}

// ForStudent returns what a student may see. It lists what is shown, so a new
// field is private until it is added here.
func (r *Result) ForStudent() *Result {
	view := Result{Format: r.Format, GraderVersion: r.GraderVersion, Problem: r.Problem, ProblemDigest: r.ProblemDigest,
		Submission: r.Submission, SubmissionDigest: r.SubmissionDigest, Language: r.Language, BuildLog: r.BuildLog,
		Verdict: r.Verdict, Score: r.Score, MaxScore: r.MaxScore, Partial: r.Partial, Isolation: r.Isolation,
		Message: r.Message, Hints: r.Hints, Advice: r.Advice, Notes: r.Notes, Withheld: r.Withheld, Groups: r.Groups,
		Cases: make([]CaseResult, len(r.Cases))}
	unnamed := map[string]int{}
	for _, g := range r.Groups {
		if g.Visibility != "" {
			unnamed[g.Name] = 1
		}
	}
	for i, c := range r.Cases {
		view.Cases[i] = c.forStudent()
		if n := unnamed[c.Group]; n > 0 {
			view.Cases[i].Name, unnamed[c.Group] = c.Group+"-"+strconv.Itoa(n), n+1
		}
	}
	for _, part := range r.Parts {
		view.Parts = append(view.Parts, Part{Result: part.ForStudent(), Points: part.Points, MaxPoints: part.MaxPoints, Files: part.Files})
	}
	return &view
}

func (c CaseResult) forStudent() CaseResult {
	view := CaseResult{Name: c.Name, Group: c.Group, Verdict: c.Verdict, Hidden: c.Hidden}
	if c.Hidden {
		return view
	}
	if c.StudentMessage != "" {
		if c.Verdict != AC && c.Verdict != Skip {
			view.Message = c.StudentMessage
		}
		return view
	}
	view.Timing, view.MemoryKiB, view.FirstRun, view.Credit = c.Timing, c.MemoryKiB, c.FirstRun, c.Credit
	view.MemoryAtMost = c.MemoryAtMost
	view.Message, view.ExitCode, view.Signal, view.Detail = c.Message, c.ExitCode, c.Signal, c.Detail
	return view
}
