package class

import (
	"fmt"

	"grader/internal/base/yamlfile"
	"grader/internal/class/assignment"
	"grader/internal/class/results"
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
			r.decisions.Fail(m.decision, "score is the whole grade, and scores stands only for the tests; manual marks go in the file of --marks", "this %s", fault)
		}
	}
	if m.decision.Score != nil {
		check("a score", *m.decision.Score, r.class.MaxScore)
	}
	for _, p := range r.class.Problems {
		check("a score in "+p.Name, m.decision.Scores[p.Name], p.Points)
	}
}

// checkFiles refuses a decision that names a file which the student did not hand in, as the problem would get 0.
func (r *run) checkFiles(m *member) {
	if len(m.decision.Files) == 0 {
		return
	}
	if m.submission == nil {
		r.decisions.Fail(m.decision, "if a submission under another name is theirs, add submission:", "files names files of %s, who handed in nothing", m.id)
		return
	}
	files, err := m.submission.Files()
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
