package decisions

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"grader/internal/base/rounding"
	"grader/internal/base/text"
	"grader/internal/class/results"
)

// Apply sets a student's Earned, Score and Adjustments from their results and marks. The entry may be nil.
// When the penalty depends on a time that nobody gave, there is no score, and it returns why.
func (f *File) Apply(s *results.Student, problems []results.Problem, e *Entry) (whyHeld string) {
	if e == nil {
		e = &Entry{}
	}
	points := make([]*float64, len(problems))
	for i := range problems {
		if e.Accept {
			s.Results[i].Accept()
		}
		points[i] = problems[i].Scale(s.Results[i])
	}
	s.Earned = total(points, s)
	adjust := func(kind results.AdjustmentKind, change float64, summary string) *results.Adjustment {
		s.Adjustments = append(s.Adjustments, results.Adjustment{Kind: kind, Change: results.Round(change), Summary: text.OneLine(summary)})
		a := &s.Adjustments[len(s.Adjustments)-1]
		if kind != results.LatePenalty || e.Late != nil {
			a.Reason = text.OneLine(e.Reason)
		}
		return a
	}
	s.Adjustments = append(s.Adjustments, caseAdjustments(s, problems)...)
	if e.Accept && s.Status != results.Missing && s.Earned != nil {
		adjust(results.Accepted, 0, "accepted by staff as earned")
	}
	for i, p := range problems {
		if score, ok := e.Scores[p.Name]; ok {
			a := adjust(results.Override, score-orZero(points[i]), fmt.Sprintf("%s set to %s by staff", p.Name, results.Number(score)))
			a.Problem, a.Points, points[i] = p.Name, &score, &score
		}
	}
	s.Score = total(points, s)

	late := f.lateness(s, e)
	s.Late = late.is
	if e.Extension != nil && s.Status != results.Missing {
		adjust(results.Extension, 0, e.Extension.words())
		late = f.extended(late, e, s.Submitted)
	}
	cutOff, mayBeCutOff := f.cutsOff(late, e)
	switch {
	case e.Score != nil:
		score := rounding.Score(*e.Score, s.MaxScore)
		adjust(results.Override, score-orZero(s.Score), "score set to "+results.Number(score)+" by staff").Points = &score
		s.Score = new(score)
	case s.Score == nil, !f.pastGrace(late):
	case cutOff:
		adjust(results.LatePenalty, 0-*s.Score, late.words()+": too late to count")
		s.Score = new(0.0)
	case f.Penalty == nil && !mayBeCutOff:
	case mayBeCutOff, !late.known && (f.Penalty.Per != "" || e.Extension != nil):
		s.Score = nil
		return "marked late, but the penalty depends on how late, which is not known; give late: or extension: yes in the decisions file"
	default:
		lost := results.Round(min(f.Penalty.price(late.by, *s.Score, s.MaxScore), *s.Score))
		adjust(results.LatePenalty, 0-lost, fmt.Sprintf("%s: penalty of %s", late.words(), results.Number(lost)))
		s.Score = new(results.Round(*s.Score - lost))
	}
	return ""
}

func orZero(points *float64) float64 {
	if points == nil {
		return 0
	}
	return *points
}

// total adds the problems' points and the student's marks. It is nil if the points of any problem are.
func total(points []*float64, s *results.Student) *float64 {
	if slices.Contains(points, nil) {
		return nil
	}
	var sum float64
	for _, p := range points {
		sum += *p
	}
	for _, name := range slices.Sorted(maps.Keys(s.Marks)) {
		sum += s.Marks[name]
	}
	sum = max(0, sum+s.RemarkPoints())
	return new(rounding.Score(sum, s.MaxScore))
}

type lateness struct {
	is, known bool
	by        time.Duration // when known
}

func lateBy(by time.Duration) lateness { return lateness{is: by > 0, known: true, by: by} }

// lateness trusts staff first, then the time of the submission, then the download's own mark.
func (f *File) lateness(s *results.Student, e *Entry) lateness {
	switch {
	case s.Status == results.Missing:
		return lateness{}
	case e.Late != nil:
		return lateBy(*e.Late)
	case f.Due != nil && !s.Submitted.IsZero():
		return f.lateAfter(f.Due.Last, s.Submitted)
	case s.LateSeconds > 0:
		return lateBy(time.Duration(s.LateSeconds) * time.Second)
	}
	return lateness{is: s.Late}
}

// lateAfter counts days as the calendar does, unless the penalty goes by the hour.
func (f *File) lateAfter(deadline, submitted time.Time) lateness {
	submitted = submitted.Truncate(time.Second)
	if f.Penalty != nil && f.Penalty.Per == "hour" {
		return lateBy(submitted.Sub(deadline))
	}
	return lateBy(spanOnCalendar(deadline, submitted))
}

// extended is what is left of a lateness after the entry's extension.
func (f *File) extended(l lateness, e *Entry, submitted time.Time) lateness {
	switch x, due := e.Extension, f.Due; {
	case !l.is, x.Until == nil && x.By == 0:
		return lateness{}
	case x.Until != nil && !submitted.IsZero():
		return f.lateAfter(x.Until.Last, submitted)
	case x.Until == nil && e.Late == nil && due != nil && !submitted.IsZero():
		return f.lateAfter(daysLater(due.Last, int(x.By/day)).Add(x.By%day), submitted)
	case x.Until != nil && l.known && due != nil:
		return lateBy(l.by - spanOnCalendar(due.Last, x.Until.Last))
	case x.Until == nil && l.known:
		return lateBy(l.by - x.By)
	}
	return lateness{is: true}
}

func (l lateness) words() string {
	if l.known {
		return spanWords(l.by) + " late"
	}
	return "late"
}

func (x *Extension) words() string {
	switch {
	case x.Until != nil:
		return "extension until " + x.Until.Written
	case x.By > 0:
		return "extension of " + spanWords(x.By)
	}
	return "lateness excused"
}

// price counts each day or hour that was begun.
func (p *Penalty) price(by time.Duration, earned, most float64) float64 {
	base := most
	if p.OfEarned {
		base = earned
	}
	price := p.Each.of(base)
	if unit := map[string]time.Duration{"day": day, "hour": time.Hour}[p.Per]; unit > 0 {
		price *= math.Ceil(float64(by) / float64(unit))
	}
	if p.Most != nil {
		price = min(price, p.Most.of(base))
	}
	return price
}
