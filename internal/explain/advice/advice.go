// Package advice tells a student the likely cause of a failure, from their source and the visible cases alone.
// Wrong advice is worse than none, so each rule states only what it has seen, and is otherwise silent.
// The rules that suit one language are in its folder, and come here as a Language.
package advice

import (
	"fmt"
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/judge/jury"
	"grader/internal/submission"
)

// Version rises when package examine would find something else, which retires the findings that were stored.
const Version = 5

// MostText is the longest input, answer or output in which patterns are sought.
const MostText = 4 << 10

// Kinds of advice that other packages ask for.
const (
	Mended = "small-change"  // an edit of the line was shown to mend the program
	Unset  = "uninitialized" // a variable has no value yet
)

// ThisCase stands for the examined case's name in a finding.
const ThisCase = "{case}"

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
	Column  int    `json:"-"` // of a warning
}

// Work is a submission that failed.
type Work struct {
	Syntax    string
	Files     []submission.File // the student's own
	BuildLog  string
	Refused   bool // it does not compile
	HasHidden bool // the problem has cases besides these
	Cases     []Case
	// Examine builds and runs it again, on the case with that index. Experiment finds the line at which an edit mends it.
	// Both may be nil.
	Examine    func(index int) Findings
	Experiment func() Place
}

// Findings are what a second look at one failure showed. They are stored, so they name no case.
type Findings struct {
	Faults   []Advice `json:"faults,omitempty"`
	Warnings []Advice `json:"warnings,omitempty"`
	Values   string   `json:"values,omitempty"` // at an exception, as a clause
	// Printed is the start of the output that a crash or a timeout left in the program's buffer.
	Printed []byte `json:"printed,omitempty"`
	Right   bool   `json:"right,omitempty"`
}

// For returns at most three pieces of advice, the likeliest first.
func For(w Work) []Advice {
	s := newStudy(w)
	if found := s.cannotStart(w); len(found) > 0 || w.Refused {
		return Best(found)
	}
	form, settled := s.form()
	if settled { // more would distract, and cost a build
		return Best(form)
	}
	mistakes, mended := s.apply(s.Language.Mistakes...), Nowhere
	if w.Experiment != nil && len(s.Failed) > 0 && (len(form) == 0 || form[0].Kind == "spacing") { // no edit changes a text
		mended = w.Experiment()
	}
	var seen Findings
	if i := s.toExamine(); w.Examine != nil && i >= 0 {
		// A wrong answer whose cause is known is not worth another build.
		if c := &w.Cases[i]; c.Verdict != jury.WA || mended == Nowhere && len(mistakes) == 0 {
			seen = w.Examine(i)
			for n := range seen.Faults {
				seen.Faults[n].Message = strings.Replace(seen.Faults[n].Message, ThisCase, c.Name, 1)
			}
		}
	}
	found := s.explain(form, slices.Concat(mistakes, seen.Warnings), seen)
	if mended == Nowhere {
		return Best(found)
	}
	// What was tried outranks a guess, and a line at which the mistake only shows.
	found = slices.DeleteFunc(found, func(a Advice) bool { return (Place{a.File, a.Line}) != mended && a.Kind != "empty-input" })
	return Best(append(mended.Say(Mended, "look closely at %s: one small change to it is enough to pass every%s case",
		s.QuoteLine(mended), s.visible), found...))
}

// explain puts in order what the rules and the second look found.
func (s *Study) explain(form, causes []Advice, seen Findings) []Advice {
	// A mistake at the line of a fault explains it.
	seen.Faults = slices.DeleteFunc(seen.Faults, func(a Advice) bool { return slices.ContainsFunc(causes, a.sameLine) })
	thrown := s.exceptions(seen)
	found := slices.Concat(thrown, seen.Faults, s.endings(seen), form, causes)
	if len(causes) > 0 {
		return found
	}
	// Beside a cause, a pattern would only be its symptom.
	if found = append(found, s.apply(s.Language.NoResult)...); len(found) == 0 {
		found = s.values()
	}
	if slices.ContainsFunc(seen.Faults, func(a Advice) bool { return a.Kind != "timeout" }) {
		return found
	}
	// An exception has its own cause, which only an empty input is likely to add to.
	return append(found, slices.DeleteFunc(s.inputs(), func(a Advice) bool { return len(thrown) > 0 && a.Kind != "empty-input" })...)
}

// toExamine picks the failure that a second look is likeliest to explain.
func (s *Study) toExamine() int {
	for _, verdict := range []jury.Verdict{jury.RE, jury.TLE, jury.OLE, jury.WA, jury.MLE} {
		gaveNothing := func(c Case) bool { return c.Verdict == verdict && c.Function != "" && c.Got == Nothing }
		if i := slices.IndexFunc(s.Cases, gaveNothing); i >= 0 {
			return i
		}
		if i := slices.IndexFunc(s.Cases, func(c Case) bool { return c.Verdict == verdict }); i >= 0 {
			return i
		}
	}
	return -1
}

func (a Advice) sameLine(b Advice) bool { return a.Line > 0 && a.Line == b.Line && a.File == b.File }

// Best keeps the first of each kind, and of each line.
func Best(all []Advice) (kept []Advice) {
	for _, a := range all {
		repeats := func(b Advice) bool { return a.Kind == b.Kind || a.sameLine(b) && b.Kind != Mended }
		if len(kept) < mostLines && !slices.ContainsFunc(kept, repeats) {
			a.Message, a.File = text.OneLine(text.Clip(a.Message, 400)), text.OneLine(a.File)
			kept = append(kept, a)
		}
	}
	return kept
}

// Place is a line of the student's source.
type Place struct {
	File string
	Line int
}

// Nowhere is the Place of advice that names no line.
var Nowhere Place

// Say makes one piece of advice at the place.
func (p Place) Say(kind, format string, args ...any) []Advice {
	return []Advice{{kind, fmt.Sprintf(format, args...), p.File, p.Line, 0}}
}

// Quote shows a short text on one line.
func Quote(s string) string { return `"` + text.Clip(strings.Join(strings.Fields(s), " "), 50) + `"` }

// Bounded keeps both ends of a tool's output.
func Bounded(log string) string {
	if len(log) > mostLog {
		return log[:mostLog/2] + "\n" + log[len(log)-mostLog/2:]
	}
	return log
}
