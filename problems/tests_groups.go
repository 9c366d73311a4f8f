package problems

import (
	"cmp"
	"slices"
	"strconv"

	"grader/internal/base/fspath"
	"grader/internal/base/yamlfile"
	"grader/internal/judge/unittest"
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

// Visibility is the strictest of Gradescope's words by which a hidden group's tests hide themselves, or "".
func (g *Group) Visibility() string {
	for _, word := range unittest.Visibilities {
		if slices.ContainsFunc(g.Cases, func(c Case) bool { return c.visibility() == word }) {
			return word
		}
	}
	return ""
}

func (c *Case) visibility() string {
	if c.Unit == nil {
		return ""
	}
	return c.Unit.found.Visibility
}

// splitHidden moves the tests that their source hides to groups of their own, with their share of the points.
func (l *loader) splitHidden(at yamlfile.Value) {
	var groups []Group
	parts := map[string][]string{}
	for _, g := range l.p.Groups {
		var requires []string
		for _, required := range g.Requires {
			requires = append(requires, parts[required]...)
		}
		g.Requires = requires
		for _, part := range g.byVisibility() {
			if part.Name != g.Name && slices.ContainsFunc(l.p.Groups, func(other Group) bool { return other.Name == part.Name }) {
				at.Fail("rename it", "the group %s has the name that the hidden tests of %s take",
					yamlfile.Quote(part.Name), yamlfile.Quote(g.Name))
			}
			if g.Scoring != Each {
				part.Requires = slices.Concat(requires, parts[g.Name])
			}
			groups, parts[g.Name] = append(groups, part), append(parts[g.Name], part.Name)
		}
	}
	l.p.Groups = groups
	l.keepSecrets(at)
}

// byVisibility divides a visible group. Its hidden tests stay together where they are scored together.
func (g *Group) byVisibility() (parts []Group) {
	strictest := g.Visibility()
	if g.Hidden || strictest == "" {
		return []Group{*g}
	}
	for _, word := range append([]string{""}, unittest.Visibilities...) {
		part := g.Part(func(c Case) bool {
			if g.Scoring != Each && c.visibility() != "" {
				return word == strictest
			}
			return word == c.visibility()
		})
		if word == strictest {
			part.Name, part.Hidden = g.Name+"-hidden", true
		} else if word != "" {
			part.Name, part.Hidden = g.Name+"-"+word, true
		}
		if len(part.Cases) > 0 {
			parts = append(parts, part)
		}
	}
	return parts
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
