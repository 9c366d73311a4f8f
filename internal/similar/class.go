package similar

import (
	"context"

	"grader/internal/class/results"
	"grader/internal/lang/syntax"
	"grader/runner"
)

// Student is the little of a student that a comparison needs.
type Student struct {
	Names [2]string // the ID and the name
	Team  [2]string // the same for those who handed in one submission
	Works []*Work   // by problem; nil where nothing was handed in
}

// NewStudent keeps who a student is, their code, and their wrong outputs.
func NewStudent(s *results.Student) Student {
	student := Student{Names: [2]string{s.ID, s.Name}, Team: [2]string{s.Team, s.Work}, Works: make([]*Work, len(s.Sources))}
	for i, sources := range s.Sources {
		if len(sources) == 0 {
			continue
		}
		w := &Work{ID: s.ID, Name: s.Name}
		for _, source := range sources {
			if syntax.ForReading(source.Path) != nil {
				w.Sources = append(w.Sources, source)
			}
		}
		for _, c := range s.Results[i].Cases {
			if c.Verdict == runner.WA && c.OutputDigest != "" && w.Sources != nil {
				w.Wrong = append(w.Wrong, WrongOutput{c.Name, c.OutputDigest})
			}
		}
		student.Works[i] = w
	}
	return student
}

// OfClass compares the students of a class, problem by problem.
func OfClass(ctx context.Context, class *results.Class, students []Student, top int) (Report, error) {
	var report Report
	var everyone []string
	for _, s := range students {
		everyone = append(everyone, s.Names[:]...)
	}
	for i, problem := range class.Problems {
		in := Input{Problem: problem.Name, Top: top}
		teams := map[[2]string]int{} // their places in in.Class
		for _, s := range students {
			if i >= len(s.Works) || s.Works[i] == nil {
				continue
			}
			if place, found := teams[s.Team]; found && s.Team[0] != "" {
				in.Class[place].Team = append(in.Class[place].Team, s.Works[i].ID)
				continue
			}
			teams[s.Team], in.Class = len(in.Class), append(in.Class, *s.Works[i])
		}
		if class.Similar != nil {
			in.addGiven(class.Similar)
		}
		findings, err := Find(ctx, in)
		if err != nil {
			return nil, err
		}
		findings.everyone = everyone
		report = append(report, findings)
	}
	return report, nil
}

func (in *Input) addGiven(s *results.Similar) {
	applies := func(g results.Given) bool { return g.Problem == "" || g.Problem == in.Problem }
	for _, g := range s.Starter {
		if applies(g) {
			in.Starter = append(in.Starter, g.Sources...)
		}
	}
	for _, g := range s.Solutions {
		if applies(g) {
			in.Solutions = append(in.Solutions, Work{ID: g.Name, Sources: g.Sources})
		}
	}
	for _, g := range s.Known {
		if applies(g) {
			in.Known = append(in.Known, Work{ID: "known:" + g.Name, Sources: g.Sources})
		}
	}
}
