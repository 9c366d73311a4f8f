package class

import (
	"fmt"
	"slices"

	"grader/internal/class/outdir"

	"grader/internal/base/yamlfile"
	"grader/internal/class/assignment"
	"grader/internal/class/decisions"
	"grader/internal/class/results"
	"grader/internal/platform/intake"
)

// checkOverrides looks for points above full marks. They may be a bonus, and so only get a warning. But beside
// manual marks they are refused: there they are likelier to include those marks, which would then count twice.
func (r *run) checkOverrides(m *member) {
	check := func(what string, points, most float64) {
		if points <= most {
			return
		}
		fault := fmt.Sprintf("gives %s %s of %s, and full marks are %s", m.id, what, results.Number(points), results.Number(most))
		if len(r.class.Manual) == 0 {
			r.warn(r.Decisions + " " + fault)
		} else {
			r.decisions.Fail(m.decision, "score is the whole grade, and scores stands only for the tests; "+
				"manual marks go in the file of --marks", "this %s", fault)
		}
	}
	if m.decision.Score != nil {
		check("a score", *m.decision.Score, max(r.class.MaxScore, r.class.Highest()))
	}
	for _, p := range r.class.Problems {
		check("a score in "+p.Name, m.decision.Scores[p.Name], max(p.Points, p.Highest()))
	}
}

// checkFiles refuses a decision that names a file which the student did not hand in, as the problem would get 0.
func (r *run) checkFiles(m *member) {
	if len(m.decision.Files) == 0 {
		return
	}
	if m.submission == nil {
		r.decisions.Fail(m.decision, "if a submission under another name is theirs, add submission:",
			"files names files of %s, who handed in nothing", m.id)
		return
	}
	files, err := r.intended(m).Files()
	if err != nil { // judging reports it
		return
	}
	for _, p := range r.class.Problems {
		for _, name := range m.decision.Files[p.Name] {
			if lacks, has := assignment.Lacks(files, name); lacks {
				r.decisions.Fail(m.decision, "they handed in "+assignment.Names(has), "%s has no file %s", m.id, yamlfile.Quote(name))
			}
		}
	}
}

// checkLanguagesGiven stops a regrade under other compilers or flags, unless that is plainly meant.
func (r *run) checkLanguagesGiven(dir *outdir.Dir) error {
	file := r.judges[0].suite.Host.Course
	r.class.Inputs.Languages = file.Digest()
	earlier, _, err := results.Read(dir.Path(outdir.Results))
	switch {
	case err != nil || earlier.Inputs.Languages == "":
	case file.Name == "":
		return inputf("the grades in %s follow a language file; give it again with --languages, or an empty file to drop it", r.Folder)
	case file.Digest() != "" && file.Digest() != earlier.Inputs.Languages && !r.Fresh:
		return inputf("the grades in %s follow another language file than %s; "+
			"give that one with --languages, or add --fresh to judge everyone under this one", r.Folder, file.Name)
	}
	return nil
}

// checkDecisionsGiven stops a regrade that would undo penalties and appeals because a flag was forgotten.
func (r *run) checkDecisionsGiven(dir *outdir.Dir) error {
	if earlier, _, err := results.Read(dir.Path(outdir.Results)); err == nil && earlier.Inputs.Decisions != "" && r.Decisions == "" {
		return inputf("the grades in %s follow staff decisions; give their file again with --decisions, or an empty file to drop them",
			r.Folder)
	}
	return nil
}

// checkDeadline warns when the decisions file, its deadline or its late penalty will have no effect.
func (r *run) checkDeadline() {
	timed := slices.ContainsFunc(r.members, func(m *member) bool { return m.submission != nil && !m.submission.Time.IsZero() })
	switch {
	case r.Decisions != "" && r.class.Inputs.Decisions == "":
		r.warn(r.Decisions + " decides nothing")
	case r.decisions.Due != nil && !timed:
		r.warn("this download does not say when work was handed in, so only its late marks and the late: entries of " +
			r.Decisions + " make anyone late")
	case r.decisions.Due == nil && r.decisions.Penalty != nil && timed:
		r.warn(r.Decisions + " has a late penalty but no due: time, so no submission's time makes it late")
	case r.decisions.Due == nil && r.decisions.Attempt == decisions.OnTime && timed:
		r.warn(r.Decisions + " has attempt: on_time but no due: time, so every attempt is on time")
	}
}

// holdUnreadTimes holds work that may be late, when that would cost points and its time could not be read.
func (r *run) holdUnreadTimes() {
	if r.decisions.Penalty == nil {
		return
	}
	for _, m := range r.members {
		var reason string
		switch {
		case m.submission == nil, m.decision != nil && (m.decision.Late != nil || m.decision.Score != nil):
		case m.rosterRow > 0 && r.roster.Students[m.rosterRow-1].Unread != "":
			reason = fmt.Sprintf("the worksheet may say that it is late (%q), in a language that is not known; download it in English",
				r.roster.Students[m.rosterRow-1].Unread)
		case !m.submission.Undated || r.decisions.Due == nil:
		case r.class.Layout == intake.Repositories:
			reason = "it may be late, as no commit can be read; clone it again"
		default:
			reason = "it may be late, as the download's date cannot be read; download it in English"
		}
		if reason != "" {
			m.whyUnsure = joinReasons(m.whyUnsure, reason+", or give late: in the decisions")
		}
	}
}
