// Package advice tells a student the likely cause of a failure, from their source and the visible cases alone.
// Wrong advice is worse than none, so each rule states only what it has seen, and is silent when in doubt.
package advice

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"grader/internal/base/text"
	"grader/internal/judge/jury"
	"grader/internal/submission"
)

// Version rises when Examine would find something else, which retires the findings that were stored.
const Version = 4

// MostText is the longest input, answer or output in which patterns are sought.
const MostText = 4 << 10

// Returned is the kind of advice that says where a wrong result came from, and names no cause.
const Returned = "returned"

const (
	mostLines = 3
	mostLog   = 64 << 10 // of a tool's output that is read
)

// Advice is one likely cause. Students with the same kinds are grouped for staff.
type Advice struct {
	Kind    string `json:"kind"`
	Message string `json:"message"`
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
}

// Case is a visible case that ran the program.
type Case struct {
	Name     string
	Function string // that it calls, if it does
	Verdict  jury.Verdict
	Message  string
	Stderr   string
	ExitCode int
	Signal   string

	Input, Want, Got string // at most MostText of each
	InputSize        int64
	OtherInput       bool // the program gets more than Input, such as files
	Comparable       bool // Want and Got are whole, and should have been alike
	Right            bool // the output is right, though the program did not end well
}

// Work is a submission that failed.
type Work struct {
	Syntax   string
	Files    []submission.File // the student's own
	BuildLog string
	Refused  bool // it does not compile
	Cases    []Case
	// Examine builds and runs it again, on the case with that index, or on none for -1. It may be nil.
	Examine func(index int) Findings
}

// study is a Work with what several rules need.
type study struct {
	Work
	code
	// The cases that call the same function as the first failure; wrong are those with an output to compare.
	passed, failed, wrong []*Case
	reached               func() []block // by that function
}

// For returns at most three pieces of advice, the likeliest first.
func For(w Work) []Advice {
	s := newStudy(w)
	if found := s.stumbles(); len(found) > 0 || w.Refused {
		return best(found)
	}
	form, settled := s.form()
	if settled { // more would distract, and cost a build
		return best(form)
	}
	if found := s.writtenAnswer(); found != nil && len(form) == 0 {
		return best(slices.Concat(s.slips(), found))
	}
	var seen Findings
	if w.Examine != nil {
		i := s.toExamine()
		if seen = w.Examine(i); i >= 0 {
			name := w.Cases[i].Name
			seen.Faults, seen.Unsteady, seen.WayOut = naming(seen.Faults, name), naming(seen.Unsteady, name), naming(seen.WayOut, name)
		}
	}
	if !seen.Built {
		seen.Warnings = s.warnings(w.BuildLog)
	}
	causes := slices.Concat(s.slips(), seen.Warnings)
	// A mistake at the line of a fault explains it.
	seen.Faults = slices.DeleteFunc(seen.Faults, func(a Advice) bool { return slices.ContainsFunc(causes, a.sameLine) })
	if len(causes) > 0 {
		seen.Unsteady = nil
	}
	thrown := s.exceptions(seen)
	found := slices.Concat(thrown, seen.Faults, s.endings(seen), form, causes, s.fallsOff(), seen.Unsteady)
	if slices.ContainsFunc(seen.WayOut, func(a Advice) bool { return a.Kind != Returned }) {
		found = append(found, seen.WayOut...)
	}
	// Beside a cause, a pattern would only be its symptom.
	if len(found) == 0 {
		found = s.values()
	}
	if len(causes) == 0 && !slices.ContainsFunc(seen.Faults, func(a Advice) bool { return a.Kind != "timeout" }) {
		// An exception has its own cause, which only an empty input or a 0 is likely to add to.
		found = append(found, slices.DeleteFunc(s.inputs(), func(a Advice) bool { return len(thrown) > 0 && a.Kind != "empty-input" && a.Kind != "zero-input" })...)
	}
	if len(causes) == 0 {
		found = append(found, seen.WayOut...)
	}
	return best(found)
}

func newStudy(w Work) *study {
	s := &study{Work: w, code: readCode(w.Syntax, w.Files)}
	first := slices.IndexFunc(w.Cases, func(c Case) bool { return c.Verdict != jury.AC })
	for i := range w.Cases {
		switch c := &w.Cases[i]; {
		case first < 0 || c.Function != w.Cases[first].Function:
		case c.Verdict == jury.AC:
			s.passed = append(s.passed, c)
		case c.Verdict == jury.WA && c.Comparable:
			s.wrong = append(s.wrong, c)
			fallthrough
		default:
			s.failed = append(s.failed, c)
		}
	}
	s.reached = sync.OnceValue(func() []block { return s.reachedFrom(s.function()) })
	return s
}

// toExamine picks the failure that a second look is likeliest to explain.
func (s *study) toExamine() int {
	for _, verdict := range []jury.Verdict{jury.RE, jury.TLE, jury.OLE, jury.WA, jury.MLE} {
		if i := slices.IndexFunc(s.Cases, func(c Case) bool { return c.Verdict == verdict && c.Function != "" && c.Got == Nothing }); i >= 0 {
			return i
		}
		if i := slices.IndexFunc(s.Cases, func(c Case) bool { return c.Verdict == verdict }); i >= 0 {
			return i
		}
	}
	return -1
}

func naming(found []Advice, name string) []Advice {
	found = slices.Clone(found)
	for i := range found {
		found[i].Message = strings.Replace(found[i].Message, thisCase, name, 1)
	}
	return found
}

func (a Advice) sameLine(b Advice) bool { return a.Line > 0 && a.Line == b.Line && a.File == b.File }

// best keeps the first of each kind, and of each line.
func best(all []Advice) (kept []Advice) {
	for _, a := range all {
		repeats := func(b Advice) bool { return a.Kind == b.Kind || a.sameLine(b) }
		if len(kept) < mostLines && !slices.ContainsFunc(kept, repeats) {
			a.Message, a.File = text.OneLine(clip(a.Message, 400)), text.OneLine(a.File)
			kept = append(kept, a)
		}
	}
	return kept
}

// place is a line of the student's source. The zero value is no place.
type place struct {
	file string
	line int
}

var nowhere place

func (p place) say(kind, format string, args ...any) []Advice {
	return []Advice{{kind, fmt.Sprintf(format, args...), p.file, p.line}}
}

// among words how many of the failures show something.
func (s *study) among(some []*Case) string {
	switch {
	case len(some) == 1:
		return "in case " + some[0].Name
	case len(some) == 2 && len(s.failed) == 2:
		return "in both failing " + s.noun()
	case len(some) == len(s.failed):
		return fmt.Sprintf("in all %d failing %s", len(some), s.noun())
	}
	return fmt.Sprintf("in %d of the %d failing %s", len(some), len(s.failed), s.noun())
}

func (s *study) noun() string {
	if function := s.function(); function != "" {
		return "calls of " + function
	}
	return "cases"
}

func (s *study) function() string {
	if len(s.failed) == 0 {
		return ""
	}
	return s.failed[0].Function
}

func where(cases []*Case, holds func(*Case) bool) []*Case {
	return slices.DeleteFunc(slices.Clone(cases), func(c *Case) bool { return !holds(c) })
}

func clip(s string, most int) string {
	if len(s) > most {
		return strings.ToValidUTF8(s[:most], "") + "…"
	}
	return s
}

func quote(s string) string { return `"` + clip(strings.Join(strings.Fields(s), " "), 50) + `"` }

// bounded keeps both ends of a tool's output.
func bounded(log string) string {
	if len(log) > mostLog {
		return log[:mostLog/2] + "\n" + log[len(log)-mostLog/2:]
	}
	return log
}
