package tweak

import (
	"slices"
	"strings"

	"grader/internal/base/lists"
)

// repeat counts the pairs of records in a list, and those that have a value which an earlier one has.
type repeat struct{ pairs, ties int }

// repeats looks at each field of the records that have some text, and at the whole records. Those describe things, such as people,
// and what never repeats among them may be a key. Among bare numbers, a tie is more often a case that the teacher forgot.
func (in *reading) repeats() map[string]repeat {
	type column struct {
		table int
		name  string
	}
	records, columns := map[int][]word{}, map[column][]string{}
	for _, w := range in.words {
		if w.record > 0 {
			records[w.record] = append(records[w.record], w)
		}
	}
	for _, fields := range records {
		if !slices.ContainsFunc(fields, func(w word) bool { return !w.number }) {
			continue
		}
		whole := column{fields[0].table, "all of " + fields[0].slot}
		columns[whole] = append(columns[whole], strings.Join(lists.Map(fields, func(w word) string { return w.text }), "\n"))
		for _, w := range fields {
			field := column{w.table, w.slot}
			columns[field] = append(columns[field], w.text)
		}
	}
	found := map[string]repeat{}
	for c, values := range columns {
		slices.Sort(values)
		n, r := len(values), found[c.name]
		found[c.name] = repeat{r.pairs + n*(n-1)/2, r.ties + n - len(slices.Compact(values))}
	}
	return found
}
