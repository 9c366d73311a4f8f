package similar

import (
	"context"
	"slices"
	"unique"

	"grader/internal/results"
	"grader/internal/syntax"
	"grader/runner"
)

// OfClass compares the students of a results.json, problem by problem.
func OfClass(ctx context.Context, class *results.Class, students results.Students, top int) (Report, error) {
	inputs := make([]Input, len(class.Problems))
	teams := map[[2]string][]int{} // where each team's work is in each problem's list, or -1
	for s, err := range students {
		if err != nil {
			return nil, err
		}
		team := [2]string{s.Team, s.Work}
		places, seen := teams[team]
		for i, sources := range s.Sources {
			list := &inputs[i].Class
			switch {
			case seen && i < len(places) && places[i] >= 0:
				(*list)[places[i]].Team = append((*list)[places[i]].Team, s.ID)
				continue
			case len(sources) == 0:
				places = append(places, -1)
				continue
			}
			places = append(places, len(*list))
			*list = append(*list, Work{ID: s.ID, Name: s.Name, Sources: codeOf(sources), Wrong: wrongOutputs(s.Results[i])})
		}
		if s.Team != "" && !seen {
			teams[team] = places
		}
	}
	var report Report
	for i, in := range inputs {
		in.Problem, in.Top = class.Problems[i].Name, top
		if class.Similar != nil {
			in.addGiven(class.Similar)
		}
		findings, err := Find(ctx, in)
		if err != nil {
			return nil, err
		}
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
	for _, g := range s.Known {
		if applies(g) {
			in.Known = append(in.Known, Work{ID: "known:" + g.Name, Sources: g.Sources})
		}
	}
}

// codeOf keeps the files that can be compared. Equal ones, as a starter's are, share their memory where they can.
func codeOf(sources []results.Source) []results.Source {
	code := slices.DeleteFunc(slices.Clone(sources), func(s results.Source) bool { return syntax.ForReading(s.Path) == nil })
	for i := range code {
		code[i].Text = unique.Make(code[i].Text).Value()
	}
	return code
}

func wrongOutputs(result *runner.Result) (outputs []WrongOutput) {
	for _, c := range result.Cases {
		if c.Verdict == runner.WA && c.OutputDigest != "" {
			outputs = append(outputs, WrongOutput{c.Name, c.OutputDigest})
		}
	}
	return outputs
}
