package decisions

import (
	"cmp"
	"strings"
	"time"

	"grader/internal/base/text"
	"grader/internal/base/yamlfile"
	"grader/internal/class/results"
)

// The rules that choose among a student's attempts.
const (
	Latest = "latest"
	OnTime = "on_time"
	Best   = "best"
)

var attemptName = text.Pattern(`^(\d+|[0-9a-f]{4,64})$`)

// readAttempt reads one student's attempt: a rule, a commit or a number.
func readAttempt(v yamlfile.Value) string {
	written, ok := v.Text()
	choice := strings.ToLower(strings.TrimSpace(written))
	if ok && !isRule(choice) && !attemptName().MatchString(choice) {
		v.Fail("write latest, on_time, best, an attempt's number, or a commit's hash", "attempt cannot be %s", yamlfile.Quote(written))
	}
	return choice
}

func isRule(choice string) bool { return choice == Latest || choice == OnTime || choice == Best }

// Choice returns the rule for a student, or else the name of the attempt that staff chose. The entry may be nil.
func (f *File) Choice(e *Entry) (rule, name string) {
	switch {
	case e == nil || e.Attempt == "":
		return cmp.Or(f.Attempt, Latest), ""
	case isRule(e.Attempt):
		return e.Attempt, ""
	}
	return "", e.Attempt
}

// Standing is what the late policy makes of a time. It cannot tell apart two attempts whose standings are equal.
type Standing struct {
	Late   bool // beyond any extension and grace
	CutOff bool
	// A cap may be reached at one score and not at another, so the penalty is taken at both ends.
	priceAtMost, priceAtLeast float64
}

// Standing is that of a student's work, had it been handed in at a time. The entry may be nil.
func (f *File) Standing(e *Entry, handedIn time.Time, most float64) Standing {
	e = cmp.Or(e, &Entry{})
	late := f.lateness(&results.Student{Submitted: handedIn}, e)
	if e.Extension != nil {
		late = f.extended(late, e, handedIn)
	}
	if !f.pastGrace(late) {
		return Standing{}
	}
	if cutOff, _ := f.cutsOff(late, e); cutOff {
		return Standing{Late: true, CutOff: true}
	}
	standing := Standing{Late: true}
	if f.Penalty != nil {
		const least = 0.01
		standing.priceAtMost = min(f.Penalty.price(late.by, most, most), most)
		standing.priceAtLeast = min(f.Penalty.price(late.by, least, most), least)
	}
	return standing
}

func (f *File) pastGrace(l lateness) bool {
	return l.is && (f.Penalty == nil || !l.known || l.by > f.Penalty.Grace)
}

// cutsOff reports whether work is too late to count, or whether that depends on a time that nobody gave.
// An attempt that staff named always counts.
func (f *File) cutsOff(l lateness, e *Entry) (cutOff, unsure bool) {
	rule, name := f.Choice(e)
	p := cmp.Or(f.Penalty, &Penalty{})
	cutoff := p.Cutoff
	if rule == OnTime && p.Each.Value == 0 { // or late work would be as good as any
		cutoff = new(time.Duration)
	}
	switch {
	case cutoff == nil || name != "" || !f.pastGrace(l):
		return false, false
	case l.known:
		return l.by > *cutoff, false
	}
	sure := *cutoff == 0 && p.Grace == 0 && e.Extension == nil
	return sure, !sure
}

// Worth is what an attempt's tests earned, and what is left of that after the penalty. Both are nil if it is held.
// It leaves out manual marks, which are given for the attempt that was chosen.
func (f *File) Worth(attempt *results.Student, problems []results.Problem, e *Entry) (earned, score *float64) {
	e = cmp.Or(e, &Entry{})
	s := &results.Student{Status: results.Graded, MaxScore: attempt.MaxScore, Submitted: attempt.Submitted, Results: attempt.Results}
	f.Apply(s, problems, &Entry{Late: e.Late, Extension: e.Extension, Accept: e.Accept, Scores: e.Scores, Attempt: e.Attempt})
	if s.Score == nil {
		return nil, nil
	}
	before := *s.Score
	for _, a := range s.Adjustments {
		if a.Kind == results.LatePenalty {
			before -= a.Change
		}
	}
	return new(results.Round(before)), s.Score
}
