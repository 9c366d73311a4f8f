package rule

import (
	"sync"

	"grader/internal/base/text"
	"grader/internal/build/program"
	"grader/internal/judge/calls"
	"grader/internal/judge/jury"
	"grader/internal/judge/rules"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
	"grader/problems"
)

// reach is how a problem's cases get at a submission's code.
type reach struct {
	names            map[string]bool
	runs, hasProgram bool
}

type keptReach struct {
	once  sync.Once
	reach reach
}

// entries says which of a plan's code the rules are about.
func entries(j *jury.Jury, plan *program.Plan) rules.Entries {
	kept := jury.Kept[keptReach](&j.State)
	kept.once.Do(func() { kept.reach = reachOf(j.Problem()) })
	r := kept.reach
	return rules.Entries{Names: r.names, NoProgram: !r.hasProgram || plan.Driver, Unknown: !r.runs}
}

var namePattern = text.Pattern(`[\pL_$][\pL\pN_$]*`)

func reachOf(p *problems.Problem) reach {
	r := reach{names: map[string]bool{}}
	add := func(code string) {
		for _, name := range namePattern().FindAllString(code, -1) {
			r.names[calls.Plain(name)] = true
		}
	}
	seen := map[string]bool{"": true}
	addSource := func(name string) {
		if seen[name] {
			return
		}
		seen[name] = true
		source, err := submission.ReadProgram(p.FS, name)
		if err != nil {
			return // the cases that need it say so
		}
		for _, f := range source.Files {
			if l := syntax.ForReading(f.Path); l != nil {
				code, _ := submission.RepairText(f.Data)
				ts, _ := l.Tokenize(string(code))
				for i, t := range ts {
					// A test may name a function in a string. Its own main, and unittest's, are not the student's.
					isOwnMain := t.Text == "main" && (ts.DefinesFunction(i) || ts.Get(i-1).Is("fn", "def") || ts.Are(i-2, "unittest"))
					if !isOwnMain && t.Unquoted() != "__main__" {
						add(t.Text)
					}
				}
			}
		}
	}
	for _, signature := range p.Functions {
		add(signature)
	}
	for _, language := range p.Languages {
		add(language.Function)
		addSource(language.Driver)
		addSource(language.Include)
	}
	for _, g := range p.Groups {
		for _, c := range g.Cases {
			r.runs = r.runs || c.Runs()
			r.hasProgram = r.hasProgram || c.Runs() && !c.Traits().Driven
			if add(c.Command); c.Traits().Values && len(p.Functions) == 0 {
				add(c.Input.Text)
			}
			for _, d := range c.AllData() {
				if syntax.ForReading(d.File) != nil {
					addSource(d.File)
				}
			}
		}
	}
	return r
}
