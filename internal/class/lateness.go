package class

import (
	"fmt"
	"slices"

	"grader/internal/base/text"
)

// checkDeadline warns when the decisions file, its deadline or its late penalty will have no effect.
func (r *run) checkDeadline() {
	timed := slices.ContainsFunc(r.members, func(m *member) bool { return m.submission != nil && !m.submission.Time.IsZero() })
	switch {
	case r.Decisions != "" && r.class.Inputs.Decisions == "":
		r.warn(r.Decisions + " decides nothing")
	case r.decisions.Due != nil && !timed:
		r.warn("this download does not say when work was handed in, so only its late marks and the late: entries of " + r.Decisions + " make anyone late")
	case r.decisions.Due == nil && r.decisions.Penalty != nil && timed:
		r.warn(r.Decisions + " has a late penalty but no due: time, so no submission's time makes it late")
	}
}

// checkLateMarks warns of work that may be late, when there is a penalty and the platform's word for it could not be read.
func (r *run) checkLateMarks() {
	if r.decisions.Penalty == nil {
		return
	}
	var unread, undated []string
	var example string
	for _, m := range r.members {
		switch {
		case m.submission == nil, m.decision != nil && (m.decision.Late != nil || m.decision.Score != nil):
		case m.rosterRow > 0 && r.roster.Students[m.rosterRow-1].Unread != "":
			unread, example = append(unread, m.id), r.roster.Students[m.rosterRow-1].Unread
		case m.submission.Undated:
			undated = append(undated, m.id)
		}
	}
	advice := "; no penalty was taken. Download it in English, or give late: in " + r.Decisions
	if len(unread) > 0 {
		r.warn(fmt.Sprintf("the worksheet may say that work is late (%q), in a language that is not known, for %s%s", example, text.List(unread), advice))
	}
	if len(undated) > 0 {
		r.warn("the download's date cannot be read for " + text.List(undated) + advice)
	}
}
