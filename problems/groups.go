package problems

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"grader/internal/base/suggest"
	"grader/internal/base/yamlfile"
	"grader/internal/build/langfile"
)

const (
	soleGroup  = "cases" // the name of the group that a top-level list of cases forms
	mostPoints = 1e9
)

func (l *loader) groups(root yamlfile.Value) {
	groups, cases := l.top.Get("groups"), l.top.Get("cases")
	shared := Case{Raw: l.top.Get("raw").Bool(false), Given: l.given(l.top.Get("given"), nil)}
	l.prompts(l.top.Get("prompts"), &shared)
	for _, language := range l.p.Languages {
		shared.Builds = shared.Builds || language.Keys["build"] == langfile.None
	}
	shared.Memcheck = memcheck(l.top.Get("memcheck"), "")
	giveUp := giveUpAfter(l.top.Get("give_up_after"), 0)
	if groups.Present() && cases.Present() {
		cases.Fail("move these cases into a group", "a problem has groups or cases, not both")
	}
	if cases.Present() {
		g := Group{Name: soleGroup, Scoring: Each, GiveUpAfter: giveUp, Cases: l.cases(cases, shared)}
		g.weighUnmarked()
		g.Points = g.Weight()
		l.p.Groups = append(l.p.Groups, g)
	}
	var withPoints, without yamlfile.Value
	earlier := map[string]int{}
	for i, v := range groups.List() {
		v.Name = "a group"
		m := v.Map(groupKeys...)
		if !v.IsMap() {
			continue
		}
		g := l.group(v, m, shared, earlier)
		g.GiveUpAfter = giveUpAfter(m.Get("give_up_after"), giveUp)
		g.Name = cmp.Or(g.Name, fmt.Sprintf("group-%d", i+1))
		if _, taken := earlier[g.Name]; taken {
			v.Fail("rename one", "two groups are named %s", yamlfile.Quote(g.Name))
		}
		earlier[g.Name] = len(l.p.Groups)
		l.p.Groups = append(l.p.Groups, g)
		if m.Get("points").Present() {
			withPoints = withPoints.Or(v)
		} else {
			without = without.Or(v)
		}
	}
	if withPoints.Present() && without.Present() {
		without.Fail("give points to every group (0 is allowed) or to none",
			"this group has no points, but the one on line %d has", withPoints.Line)
	}
	if l.count == 0 && !l.errs.Any() {
		groups.Or(cases).Or(root).Fail(`add one, as in cases: [{input: "1 2", answer: "3"}]`, "the problem has no cases")
	}
	l.splitHidden(groups)
	for _, v := range l.top.Get("public").OneOrMore() {
		l.p.Public = append(l.p.Public, l.path(v, aProgram))
	}
	for _, r := range l.readers {
		r.Finish()
	}
	l.numberUnnamed()
}

func (l *loader) group(v yamlfile.Value, m yamlfile.Map, shared Case, earlier map[string]int) Group {
	list := m.Get("cases")
	l.inHiddenGroup = m.Get("hidden").Bool(false)
	g := Group{
		Name:    name(m.Get("name")),
		Hidden:  l.inHiddenGroup,
		Bonus:   m.Get("bonus").Bool(false),
		Scoring: cmp.Or(Scoring(m.Get("scoring").Choice(string(Each), string(All), string(Prefix))), Each),
		Cases:   l.cases(list, l.settings(m, shared)),
	}
	g.weighUnmarked()
	g.Points = m.Get("points").Float(g.Weight(), 0, mostPoints)
	switch {
	case !list.Present():
		v.Fail("add cases:, with a list below it", "this group has no cases")
	case g.Points > 0 && len(g.Cases) == 0 && list.IsList() && len(list.List()) == 0:
		list.Fail("add a case, or set points: 0", "this group has points but no cases, so anyone would earn them")
	}
	for _, item := range m.Get("requires").OneOrMore() {
		required, ok := item.Text()
		index, found := earlier[required]
		switch {
		case !ok || slices.Contains(g.Requires, required):
			continue
		case !found:
			item.Fail(cmp.Or(suggest.Hint(required, l.groupNames()), "a group can require only groups above it"),
				"no earlier group is named %s", yamlfile.Quote(required))
		case len(l.p.Groups[index].Cases) == 0 && !l.errs.Any():
			item.Fail("add a case to it, or do not require it", "the required group %s has no cases", yamlfile.Quote(required))
		}
		g.Requires = append(g.Requires, required)
	}
	return g
}

func giveUpAfter(v yamlfile.Value, inherited int) int {
	if !v.Present() {
		return inherited
	}
	word, ok := v.Text()
	n, err := strconv.Atoi(word)
	isCount := err == nil && n >= 1 && n <= maxCases
	if ok && word != "never" && !isCount {
		v.Fail("write give_up_after: 2", "give_up_after must be a number of timeouts from 1 to %d, or never", maxCases)
	}
	return n
}

func (l *loader) groupNames() []string {
	var names []string
	for _, g := range l.p.Groups[:min(len(l.p.Groups), 1000)] { // each hint compares with all of them
		names = append(names, g.Name)
	}
	return names
}

// settings applies the keys that a group and a case share to what they inherit.
func (l *loader) settings(m yamlfile.Map, c Case) Case {
	c.Raw = m.Get("raw").Bool(c.Raw)
	c.Compare = cmp.Or(l.compare(m.Get("compare")), c.Compare)
	l.prompts(m.Get("prompts"), &c)
	c.Memcheck = memcheck(m.Get("memcheck"), c.Memcheck)
	c.Given = l.given(m.Get("given"), c.Given)
	if v := m.Get("validator_args"); v.Present() {
		c.ValidatorArgs = words(v)
	}
	if v := m.Get("checker_args"); v.Present() {
		c.CheckerArgs = words(v)
	}
	return c
}

func (l *loader) prompts(v yamlfile.Value, c *Case) {
	if !v.Present() {
		return
	}
	way := v.Choice("ignore", "keep", "transcript")
	c.IgnorePrompts, c.Transcript = way == "ignore", way == "transcript"
	if (c.IgnorePrompts || c.Transcript) && l.p.Interactor != nil {
		v.Fail("remove it", "prompts: %s cannot go with an interactor, which reads all that a program prints", way)
	}
}

// numberUnnamed names a case by its place in the problem, or by the next number that is free.
func (l *loader) numberUnnamed() {
	place, number := 0, 0
	for _, g := range l.p.Groups {
		for i := range g.Cases {
			place++
			for c := &g.Cases[i]; c.Name == ""; {
				number = max(number+1, place)
				if candidate := strconv.Itoa(number); l.names[candidate] == 0 {
					c.Name = candidate
				}
			}
		}
	}
}

func memcheck(v yamlfile.Value, inherited Memcheck) Memcheck {
	if !v.Present() {
		return inherited
	}
	word, ok := v.Text()
	switch {
	case strings.EqualFold(word, "true"):
		return "sanitizers"
	case strings.EqualFold(word, "false") || !ok:
		return ""
	}
	return Memcheck(v.Choice("true", "false", "valgrind"))
}
