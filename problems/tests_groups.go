package problems

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"grader/internal/fspath"
	"grader/internal/yamlfile"
)

// Weight is the sum of the cases' weights, which is their number unless unit tests state theirs.
func (g *Group) Weight() (total float64) {
	for i := range g.Cases {
		total += g.Cases[i].weight()
	}
	return total
}

func (c *Case) weight() float64 { return *cmp.Or(c.Weight, new(1.0)) }

// weighUnmarked follows Gradescope: beside unit tests that state a weight, those that state none earn nothing.
func (g *Group) weighUnmarked() {
	if !slices.ContainsFunc(g.Cases, func(c Case) bool { return c.Weight != nil }) {
		return
	}
	for i, c := range g.Cases {
		if c.Unit != nil && c.Weight == nil {
			g.Cases[i].Weight = new(0.0)
		}
	}
}

// splitHidden moves the tests that @visibility hides to a group of their own, with their share of the points.
func (l *loader) splitHidden(at yamlfile.Value) {
	var groups []Group
	parts := map[string][]string{}
	for _, g := range l.p.Groups {
		var requires []string
		for _, required := range g.Requires {
			requires = append(requires, parts[required]...)
		}
		g.Requires, parts[g.Name] = requires, []string{g.Name}
		hides := func(c Case) bool { return c.Unit != nil && c.Unit.found.Hidden }
		if g.Hidden || !slices.ContainsFunc(g.Cases, hides) {
			groups = append(groups, g)
			continue
		}
		visible, hidden := g.Part(func(c Case) bool { return !hides(c) }), g.Part(hides)
		hidden.Name, hidden.Hidden = g.Name+"-hidden", true
		if slices.ContainsFunc(l.p.Groups, func(other Group) bool { return other.Name == hidden.Name }) {
			at.Fail("rename it", "the group %s has the name that the hidden tests of %s take", yamlfile.Quote(hidden.Name), yamlfile.Quote(g.Name))
		}
		parts[g.Name] = []string{hidden.Name}
		if len(visible.Cases) > 0 {
			groups, parts[g.Name] = append(groups, visible), []string{g.Name, hidden.Name}
			if g.Scoring != Each {
				hidden.Requires = append(slices.Clip(requires), g.Name)
			}
		}
		groups = append(groups, hidden)
	}
	l.p.Groups = groups
	secret := l.p.hiddenTestFiles()
	l.refuseHandingOver(at, secret)
	for _, g := range groups {
		for _, c := range g.Cases {
			if c.Unit != nil {
				c.Unit.Suite.Secret = slices.ContainsFunc(c.Unit.files, func(d Data) bool { return secret[d.File] })
			}
		}
	}
}

// refuseHandingOver reports a file of hidden tests that a visible case could read.
func (l *loader) refuseHandingOver(at yamlfile.Value, secret map[string]bool) {
	for _, file := range slices.Sorted(maps.Keys(secret)) {
		for _, language := range l.p.Languages {
			if language.Include != "" && (language.Include == "." || fspath.Within(file, language.Include)) {
				at.Fail("move it out of that folder", "%s holds hidden tests, but include hands it to every submission", yamlfile.Quote(file))
				return
			}
		}
		gets := func(c Case) bool {
			return slices.ContainsFunc(c.Given, func(g Given) bool { return g.Data.File == file })
		}
		if slices.ContainsFunc(l.p.Groups, func(g Group) bool { return !g.Hidden && slices.ContainsFunc(g.Cases, gets) }) {
			at.Fail("give only the data files", "%s holds hidden tests, but given hands it to a visible case", yamlfile.Quote(file))
			return
		}
	}
}

// Part returns the group with some of its cases, and with their share of its points.
func (g *Group) Part(keep func(Case) bool) Group {
	part := *g
	part.Cases = slices.DeleteFunc(slices.Clone(g.Cases), func(c Case) bool { return !keep(c) })
	if total := g.Weight(); total > 0 {
		part.Points = g.Points * part.Weight() / total
	} else {
		part.Points = g.Points * float64(len(part.Cases)) / float64(len(g.Cases))
	}
	return part
}

// nameTests gives each test the shortest of its names that no other case could have.
func (l *loader) nameTests() {
	var unnamed []*Case
	claims := map[string]int{}
	for _, g := range l.p.Groups {
		for i := range g.Cases {
			if c := &g.Cases[i]; c.Unit != nil && c.Name == "" {
				unnamed = append(unnamed, c)
				for _, name := range c.Unit.names() {
					claims[name]++
				}
			}
		}
	}
	for _, c := range unnamed {
		names := c.Unit.names()
		i := slices.IndexFunc(names, func(name string) bool { return claims[name] == 1 && l.names[name] == 0 && nameFault(name) == "" })
		if i >= 0 { // or else it is numbered, like any unnamed case
			c.Name, l.names[names[i]] = names[i], c.Line
		}
	}
}

// names lists what a test could be called, the plainest first. The values in a row's label would give a hidden test away.
func (u *UnitTest) names() (names []string) {
	t, rows := u.found, []string{""}
	if t.Row > 0 {
		rows = []string{"[" + strconv.Itoa(t.Row) + "]"}
		if t.Label != "" && !u.hidden {
			rows = []string{"[" + t.Label + "]", "[" + t.Label + "-" + strconv.Itoa(t.Row) + "]", rows[0]}
		}
	}
	scopes := []string{"", t.Scope, fspath.Stem(u.Suite.File.Path) + "." + t.Scope}
	if u.Suite.Framework().Finder == "googletest" { // there a name means little without its suite
		scopes = scopes[1:]
	}
	scopes = slices.Compact(scopes)
	for _, row := range rows {
		for _, scope := range scopes {
			names = append(names, u.prefix+scope+t.Name+row)
		}
	}
	return names
}

// hiddenTestFiles is the set of files that hold a hidden unit test.
func (p *Problem) hiddenTestFiles() map[string]bool {
	files := map[string]bool{}
	for _, g := range p.Groups {
		for _, c := range g.Cases {
			if g.Hidden && c.Unit != nil {
				files[c.Unit.Suite.File.Path] = true
			}
		}
	}
	return files
}
