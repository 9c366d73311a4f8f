package advice

import (
	"fmt"
	"slices"
	"sync"

	"grader/internal/judge/jury"
)

// Study is what a rule looks at.
type Study struct {
	Code
	Cases []Case
	// The cases that call the same function as the first failure. Wrong are the failed ones with an output to compare.
	Passed, Failed, Wrong []*Case

	reached func() []Block // by that function
	visible string         // " visible" where there are hidden cases too, which a count leaves out
}

func newStudy(w Work) *Study {
	s := &Study{Code: ReadCode(w.Syntax, w.Files), Cases: w.Cases}
	if w.HasHidden {
		s.visible = " visible"
	}
	first := slices.IndexFunc(w.Cases, func(c Case) bool { return c.Verdict != jury.AC })
	for i := range w.Cases {
		switch c := &w.Cases[i]; {
		case first < 0 || c.Function != w.Cases[first].Function:
		case c.Verdict == jury.AC:
			s.Passed = append(s.Passed, c)
		case c.Verdict == jury.WA && c.Comparable:
			s.Wrong = append(s.Wrong, c)
			fallthrough
		default:
			s.Failed = append(s.Failed, c)
		}
	}
	s.reached = sync.OnceValue(func() []Block { return s.reachedFrom(s.Function()) })
	return s
}

// apply runs the rules that are not nil.
func (s *Study) apply(rules ...Rule) (found []Advice) {
	for _, rule := range rules {
		if rule != nil {
			found = append(found, rule(s)...)
		}
	}
	return found
}

// FindReached finds tokens in the code that the failures may have run: for calls, the function and those that it names.
func (s *Study) FindReached(matches func(Cursor) bool) []Cursor {
	reached := s.reached()
	return s.Find(func(at Cursor) bool {
		around := func(b Block) bool { return b.File == at.File && b.Index <= at.Index && at.Index < b.End }
		return matches(at) && (reached == nil || slices.ContainsFunc(reached, around))
	})
}

// reachedFrom returns a function and all that it names, or nil if there is none of that name.
func (c Code) reachedFrom(name string) (reached []Block) {
	byName := map[string][]Block{}
	for _, f := range c.Files {
		for _, function := range f.Functions {
			byName[function.Name] = append(byName[function.Name], Block{Cursor{f, function.At}, function.Last + 1})
		}
	}
	reached = byName[name]
	delete(byName, name)
	const most = 100
	for i := 0; i < min(len(reached), most); i++ {
		for _, t := range reached[i].Contents() {
			reached = append(reached, byName[t.Text]...)
			delete(byName, t.Text)
		}
	}
	return reached[:min(len(reached), most)]
}

// Among says how many of the failures show something, as "in 2 of the 5 failing cases".
func (s *Study) Among(some []*Case) string {
	switch {
	case len(some) == 1:
		return "in case " + some[0].Name
	case len(some) == 2 && len(s.Failed) == 2:
		return "in both " + s.noun()
	case len(some) == len(s.Failed):
		return fmt.Sprintf("in all %d %s", len(some), s.noun())
	}
	return fmt.Sprintf("in %d of the %d %s", len(some), len(s.Failed), s.noun())
}

func (s *Study) noun() string {
	if function := s.Function(); function != "" {
		return "failing" + s.visible + " calls of " + function
	}
	return "failing" + s.visible + " cases"
}

// Function is the one that the failures call, or "".
func (s *Study) Function() string {
	if len(s.Failed) == 0 {
		return ""
	}
	return s.Failed[0].Function
}

// Where returns the cases that match.
func Where(cases []*Case, matches func(*Case) bool) []*Case {
	return slices.DeleteFunc(slices.Clone(cases), func(c *Case) bool { return !matches(c) })
}
