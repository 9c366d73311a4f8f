package marks

import (
	"slices"
	"strings"

	"grader/internal/class/results"
)

// disown finds out whether a file is a later save of the one that had its path before, and so may correct what that one brought.
// Markers give their files the same name. One that lacks most of those changes is another marker's, and they then belong to no file.
func (b *Book) disown(from *file, entries []*entry) {
	says := map[*cell]*entry{}
	for _, e := range entries {
		if e.row.file == from {
			says[b.cell(e.student(), e.field)] = e
		}
	}
	var sources []*string
	repeated, changed := 0, 0
	for _, cells := range b.cells {
		for _, c := range cells {
			e, source := says[c], from.source(nil)
			if e != nil {
				source = e.source()
			}
			for i, v := range c.Versions {
				if v.Source != source {
					continue
				}
				sources = append(sources, &c.Versions[i].Source)
				if e != nil && e.value == v.Value {
					repeated++
				} else if e != nil && !allHold(e.base(), e.value) {
					changed++
				}
			}
		}
	}
	correctsItsOnlyChange := len(sources) == 1 && changed == 1
	if 2*repeated < len(sources) && !correctsItsOnlyChange {
		for _, source := range sources {
			*source = ""
		}
	}
}

// combinePlaces joins the lines at which several markers gave a student one remark.
func (b *Book) combinePlaces() {
	for _, cells := range b.cells {
		for field, c := range cells {
			if strings.HasPrefix(field, givenField) && len(c.values()) > 1 {
				c.combinePlaces()
			}
		}
	}
}

// combinePlaces leaves a conflict where one marker may have taken away a line that another kept.
func (c *cell) combinePlaces() {
	var places []string
	for _, value := range c.values() {
		for place := range strings.SplitSeq(value, "\n") {
			if !slices.Contains(places, place) {
				places = append(places, place)
			}
		}
	}
	hasEveryLine := func(value string) bool { return strings.Count(value, "\n")+1 == len(places) }
	mayHaveDropped := len(c.Past) > 0 && slices.ContainsFunc(c.values(), hasEveryLine)
	if slices.Contains(places, "") || mayHaveDropped {
		return
	}
	value, works, base := strings.Join(places, "\n"), c.works(), c.allIDs()
	c.retire(base...)
	c.add(results.MarkVersion{ID: nextID(base, value), Value: value, Works: works})
}
