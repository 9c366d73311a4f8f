package unit

import (
	"maps"
	"slices"

	"grader/internal/base/yamlfile"
	"grader/internal/judge/unittest"
)

// choice is the tests that an entry takes with only.
type choice struct {
	all   bool
	names map[string]string // the name that is stated for each id, or ""
	known map[string]bool   // the ids that there were to choose from
}

func (l reader) choice(only yamlfile.Value) choice {
	c := choice{all: !only.Present(), names: map[string]string{}, known: map[string]bool{}}
	if only.IsMap() {
		for _, entry := range only.Entries() {
			c.names[entry.Name] = l.Name(entry)
		}
		return c
	}
	for _, item := range only.OneOrMore() {
		c.names[item.String()] = ""
	}
	return c
}

// from returns those of a file's tests that are taken. One that is chosen without a row is one case, with all its rows.
func (c choice) from(found []unittest.Test) (taken []unittest.Test) {
	if c.all {
		return found
	}
	places := map[string]int{}
	for _, t := range found {
		whole := unittest.WithoutRow(t.ID)
		c.known[t.ID], c.known[whole] = true, true
		_, byItself := c.names[t.ID]
		_, withItsRows := c.names[whole]
		switch place, begun := places[whole]; {
		case byItself:
			taken = append(taken, t)
		case withItsRows && !begun:
			t.ID, t.Row, t.Label = whole, 0, ""
			places[whole], taken = len(taken), append(taken, t)
		case withItsRows && t.Weight != nil && taken[place].Weight != nil:
			taken[place].Weight = new(*taken[place].Weight + *t.Weight)
		}
	}
	return taken
}

func (c choice) reportUnknown(only yamlfile.Value) {
	for _, id := range slices.Sorted(maps.Keys(c.names)) {
		if !c.known[id] {
			only.Fail(yamlfile.Choices(id, slices.Sorted(maps.Keys(c.known))), "there is no test %s", yamlfile.Quote(id))
			return
		}
	}
}
