package problems

import (
	"cmp"
	"slices"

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
		if c.Origin() != "" && c.Weight == nil {
			g.Cases[i].Weight = new(0.0)
		}
	}
}

// Visibility is the strictest of Gradescope's words by which a hidden group's tests hide themselves, or "".
func (g *Group) Visibility() string {
	for _, word := range unittest.Visibilities {
		for i := range g.Cases {
			if g.Cases[i].Secrets().Visibility == word {
				return word
			}
		}
	}
	return ""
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
}

// byVisibility divides a visible group. Its hidden tests stay together where they are scored together.
func (g *Group) byVisibility() (parts []Group) {
	strictest := g.Visibility()
	if g.Hidden || strictest == "" {
		return []Group{*g}
	}
	for _, word := range append([]string{""}, unittest.Visibilities...) {
		part := g.Part(func(c Case) bool {
			if g.Scoring != Each && c.Secrets().Visibility != "" {
				return word == strictest
			}
			return word == c.Secrets().Visibility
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
