package page

import (
	"math"
	"slices"
	"unicode/utf8"

	"grader/internal/base/rounding"
	"grader/internal/base/text"
	"grader/internal/class/results"
	"grader/runner"
)

// The types here are what the script reads; base.js declares them again in JSDoc.

// row is all that the page needs of a student before a click.
type row struct {
	*results.Student
	OtherFiles ref `json:"other_files,omitempty"`

	// These hide the Student's.
	Results      []outcome `json:"results"`
	Sources      ref       `json:"sources,omitempty"`
	OtherSources ref       `json:"other_sources,omitempty"`
}

// outcome is a result in brief.
type outcome struct {
	Verdict  runner.Verdict `json:"verdict"`
	Points   *float64       `json:"points"` // in the assignment
	Language string         `json:"language,omitempty"`
	Cells    string         `json:"cells"` // one letter for each case; empty when no case ran
	Hints    []string       `json:"hints,omitempty"`
	Record   ref            `json:"record"`
	Files    ref            `json:"files,omitempty"`
}

// record is the rest of a result. Its last three lists have one item for each case.
type record struct {
	Submission string               `json:"submission,omitempty"`
	Message    string               `json:"message,omitempty"`
	BuildLog   string               `json:"build_log,omitempty"`
	Notes      []string             `json:"notes,omitempty"`
	Groups     []runner.GroupResult `json:"groups,omitempty"`
	Score      *float64             `json:"score"` // before scaling
	Remarks    []remark             `json:"remarks,omitempty"`
	CPUMillis  []float64            `json:"cpu_ms"`
	MemoryKiB  []int64              `json:"memory_kib"`
	AtMost     []int                `json:"memory_at_most,omitempty"` // the cases whose memory is an upper bound
	Evidence   []ref                `json:"evidence"`
}

// evidence explains one case. It leaves out timings, so that students who fail alike share it.
type evidence struct {
	Message      string          `json:"message,omitempty"`
	StaffMessage string          `json:"staff_message,omitempty"`
	Credit       *float64        `json:"credit,omitempty"`
	FirstRun     *runner.Timing  `json:"first_run,omitempty"`
	Input        ref             `json:"input,omitempty"`
	Call         ref             `json:"call,omitempty"`
	Subject      string          `json:"subject,omitempty"`
	Lacks        ref             `json:"lacks,omitempty"`
	Expected     ref             `json:"expected,omitempty"`
	Got          *runner.Excerpt `json:"got,omitempty"`
	Line         int             `json:"line,omitempty"`
	Stderr       string          `json:"stderr,omitempty"`
	Transcript   string          `json:"transcript,omitempty"`
	Omitted      bool            `json:"omitted,omitempty"` // the page had no room for its detail
}

// call is what a case gave the program besides its input.
type call struct {
	Command   string             `json:"command,omitempty"`
	Given     []runner.GivenFile `json:"given,omitempty"`
	MoreGiven int                `json:"more_given,omitempty"`
}

func newRow(class *results.Class, student *results.Student, details *pool, room *sourceRoom) row {
	sources := room.fit(student)
	r := row{Student: student, Results: make([]outcome, len(student.Results))}
	for i, result := range student.Results {
		r.Results[i] = outcome{
			Verdict:  result.Verdict,
			Points:   student.Points(class, i),
			Language: result.Language,
			Cells:    cells(result),
			Hints:    result.Hints,
			Record:   details.add(newRecord(result, sources[i], details)),
			Files:    addFiles(sources[i], details),
		}
	}
	r.OtherFiles = addFiles(sources[len(student.Results)], details)
	return r
}

func cells(result *runner.Result) string {
	letters := make([]byte, len(result.Cases))
	ran := false
	for i, c := range result.Cases {
		switch c.Verdict {
		case runner.AC, runner.WA, runner.TLE, runner.MLE, runner.OLE, runner.RE, runner.JE:
			letters[i], ran = c.Verdict[0], true
		default:
			letters[i] = 'S'
		}
	}
	if !ran {
		return ""
	}
	return string(letters)
}

func newRecord(result *runner.Result, sources []results.Source, details *pool) record {
	r := record{Submission: result.Submission, Message: shown(result.Message), BuildLog: shown(result.BuildLog), Notes: result.Notes,
		Groups: roundedGroups(result), Score: result.Score, Remarks: remarksOn(result, sources)}
	for i := range result.Cases {
		c := &result.Cases[i]
		r.CPUMillis = append(r.CPUMillis, math.Round(c.CPUMillis*10)/10)
		r.MemoryKiB = append(r.MemoryKiB, c.MemoryKiB)
		if c.MemoryAtMost {
			r.AtMost = append(r.AtMost, i)
		}
		r.Evidence = append(r.Evidence, addEvidence(c, details))
	}
	return r
}

// roundedGroups rounds here, as the script would round a group that lost very little up to full marks.
func roundedGroups(result *runner.Result) []runner.GroupResult {
	groups := slices.Clone(result.Groups)
	for i, g := range groups {
		if g.Score != nil {
			groups[i].Score = new(rounding.Score(*g.Score, g.MaxScore))
		}
	}
	return groups
}

func addEvidence(c *runner.CaseResult, details *pool) ref {
	e := evidence{Message: shown(c.Message), StaffMessage: shown(c.StaffMessage), Credit: c.Credit, FirstRun: c.FirstRun}
	switch d := c.Detail; {
	case d == nil, c.BreaksRule():
	case details.isFull():
		e.Omitted = true
	default:
		e.Input, e.Expected, e.Got, e.Line = details.add(d.Input), details.add(d.Expected), d.Got, d.Line
		if d.Test != "" { // it reads nothing
			e.Input = 0
		}
		e.Subject, e.Lacks = d.Subject, details.add(d.Lacks)
		if d.Command != "" || len(d.Given) > 0 {
			e.Call = details.add(call{d.Command, d.Given, d.MoreGiven})
		}
		e.Stderr, e.Transcript = shown(d.Stderr), shown(d.Transcript)
	}
	if e == (evidence{}) {
		return 0
	}
	return details.add(e)
}

// shown bounds a program's text. Both ends stay, as the real error is often last.
func shown(s string) string {
	const end = 8 << 10
	if len(s) > 2*end {
		head, tail := end, len(s)-end
		for i := 1; i < utf8.UTFMax && !utf8.RuneStart(s[head]); i++ {
			head--
		}
		for i := 1; i < utf8.UTFMax && !utf8.RuneStart(s[tail]); i++ {
			tail++
		}
		s = s[:head] + "\n⟨" + text.Size(int64(tail-head)) + " left out⟩\n" + s[tail:]
	}
	return text.Visible(s)
}
