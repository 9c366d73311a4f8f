package author

import (
	"errors"
	"slices"

	"grader/cases"
	"grader/internal/base/text"
	"grader/internal/judge/jury"
	"grader/runner"
)

// Status is the outcome of one check.
type Status string

// The statuses. Only the last two make a problem unsound.
const (
	OK      Status = "ok"
	Skipped Status = "skipped"
	Warning Status = "warning"
	Failed  Status = "failed"
	Broken  Status = "error" // the check could not be made: a judge error or a missing toolchain
)

// Worst returns the gravest of statuses.
func Worst(statuses ...Status) Status {
	for _, status := range []Status{Broken, Failed, Warning} {
		if slices.Contains(statuses, status) {
			return status
		}
	}
	return OK
}

// Report is what verifying one problem found. Its text is safe to show.
type Report struct {
	Problem     string     `json:"problem"`
	Status      Status     `json:"status"`
	Cases       int        `json:"cases"`
	Checks      []Check    `json:"checks"`
	Submissions []Listed   `json:"submissions"`
	Limits      []Headroom `json:"limits"`
	// Ignored names what was passed over while loading, such as a package's submissions in other languages.
	Ignored []string `json:"ignored,omitempty"`
}

// Check is one of inputs, answers, generator, duplicates, submissions, provided, limits and hints.
type Check struct {
	Name     string    `json:"name"`
	Status   Status    `json:"status"`
	Summary  string    `json:"summary"`
	Findings []Finding `json:"findings,omitempty"`
}

// Finding is one fault or warning.
type Finding struct {
	Status  Status `json:"status"`
	Case    string `json:"case,omitempty"`
	Message string `json:"message"`
}

// Listed is how a listed submission fared.
type Listed struct {
	Path     string   `json:"path"`
	Language string   `json:"language,omitempty"`
	Expect   []string `json:"expect"`
	Permit   []string `json:"permit,omitempty"`
	Status   Status   `json:"status"`
	Message  string   `json:"message,omitempty"`
	// Verdicts counts the cases by verdict. SKIP is a case left out after timeouts had decided the matter.
	Verdicts map[runner.Verdict]int `json:"verdicts"`
	// CaughtBy names the cases that did not accept it.
	CaughtBy  []string `json:"caught_by"`
	CPUMillis float64  `json:"cpu_ms"` // the most on any case, as is the memory
	MemoryKiB int64    `json:"memory_kib"`
}

// Headroom sets the accepted submissions in one language against its limits.
type Headroom struct {
	Language  string  `json:"language"`
	CPUMillis float64 `json:"cpu_ms"`
	MemoryKiB int64   `json:"memory_kib"`
	Limit     Budget  `json:"limit"`
	Suggested Budget  `json:"suggested"`
}

// Budget is a pair of limits.
type Budget struct {
	TimeMillis int64 `json:"time_ms"`
	MemoryKiB  int64 `json:"memory_kib"`
}

func finding(status Status, c *cases.Case, message string) *Finding {
	return &Finding{Status: status, Case: c.Name, Message: text.Visible(message)}
}

// fault is Failed for an illegal input, and Broken for any other error, which would be a judge error for students.
func fault(c *cases.Case, err error) *Finding {
	if _, illegal := errors.AsType[*jury.IllegalError](err); illegal || errors.Is(err, text.ErrNotText) {
		return finding(Failed, c, err.Error())
	}
	return finding(Broken, c, err.Error())
}

// add records a check, with the summary for a clean one or for one with findings. Nil findings are passed over.
func (r *Report) add(name, clean, faulty string, findings ...*Finding) {
	check := Check{Name: name, Status: OK, Summary: clean}
	for _, f := range findings {
		if f != nil {
			check.Status, check.Summary, check.Findings = Worst(check.Status, f.Status), faulty, append(check.Findings, *f)
		}
	}
	r.note(check)
}

func (r *Report) note(check Check) {
	r.Checks, r.Status = append(r.Checks, check), Worst(r.Status, check.Status)
}

func (r *Report) skip(name, why string) { r.note(Check{Name: name, Status: Skipped, Summary: why}) }
