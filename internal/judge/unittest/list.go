package unittest

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"grader/internal/base/text"
)

// An ID may end in [ROW/ROWS]. A driver that is listing may leave ROWS out, as it cannot always know it yet.
var rowMark = text.Pattern(`\[(\d{1,9})/(\d{0,9})\]$`)

func splitRow(id string) (whole string, row, rows int) {
	if !strings.HasSuffix(id, "]") {
		return id, 0, 0
	}
	match := rowMark().FindStringSubmatch(id)
	if match == nil {
		return id, 0, 0
	}
	row, _ = strconv.Atoi(match[1])
	rows, _ = strconv.Atoi(match[2]) // 0 where it is left out
	return strings.TrimSuffix(id, match[0]), row, rows
}

// WithoutRow returns the ID of the test that has a row, or else the ID itself.
func WithoutRow(id string) string {
	whole, _, _ := splitRow(id)
	return whole
}

// WholeIDs is the set of some tests' IDs, without their rows.
func WholeIDs(tests []Test) map[string]bool {
	ids := map[string]bool{}
	for _, t := range tests {
		ids[WithoutRow(t.ID)] = true
	}
	return ids
}

// CountRows completes the IDs that leave their number of rows out.
func CountRows(ids []string) []string {
	last := map[string]int{}
	for _, id := range ids {
		whole, row, _ := splitRow(id)
		last[whole] = max(last[whole], row)
	}
	counted := slices.Clone(ids)
	for i, id := range ids {
		if whole, row, rows := splitRow(id); row > 0 && rows == 0 {
			counted[i] = strings.TrimSuffix(id, "]") + strconv.Itoa(last[whole]) + "]"
		}
	}
	return counted
}

// ReadsSource reports whether the framework's tests can be found with no solution.
func (f Framework) ReadsSource() bool { return f.Finder+f.Pattern != "" }

// WithWrittenRows divides the tests that a driver listed whole, as it could not count on their rows, where the source spells those out.
func WithWrittenRows(listed, source []Test) (divided []Test) {
	labels := map[string][]string{}
	for _, t := range source {
		if t.Row > 0 {
			labels[WithoutRow(t.ID)] = append(labels[WithoutRow(t.ID)], t.Label)
		}
	}
	for _, t := range listed {
		divided = append(divided, t.Rows(labels[t.ID])...)
	}
	return divided
}

// Merge completes the tests that a run listed with what their source shows: their order, their labels,
// and the marks that the driver did not report. Only the source's labels are sure to be the same in every run.
func (s *Suite) Merge(listed, source []Test) []Test {
	places, hasFinder := map[string]int{}, s.Framework().Finder != ""
	for i, t := range slices.Backward(source) {
		places[t.ID], places[WithoutRow(t.ID)] = i, i
	}
	order := map[string]int{}
	for i := range listed {
		t := &listed[i]
		whole, row, rows := splitRow(t.ID)
		place, exact := places[t.ID]
		found := exact
		if !exact {
			place, found = places[whole]
		}
		if t.Row = row; !found {
			if hasFinder {
				t.Scope = whole[:strings.LastIndexByte(whole, '.')+1]
			}
			t.Name, order[t.ID] = whole[len(t.Scope):], len(source)
			t.Made = !s.spells(t.Name)
			continue
		}
		read := source[place]
		if read.ID == t.ID {
			t.Label = read.Label
		} else if read.Weight != nil {
			_, _, readRows := splitRow(read.ID)
			read.Weight = new(*read.Weight * float64(max(readRows, 1)) / float64(max(rows, 1)))
		}
		t.Scope, t.Name, order[t.ID] = read.Scope, read.Name, place
		t.Weight, t.Visibility, t.Failure = cmp.Or(t.Weight, read.Weight), cmp.Or(t.Visibility, read.Visibility), cmp.Or(t.Failure, read.Failure)
	}
	slices.SortStableFunc(listed, func(a, b Test) int { return order[a.ID] - order[b.ID] })
	return listed
}

// spells reports whether the file has each part of a name, such as "tests::pop" or "a stack > pops".
func (s *Suite) spells(name string) bool {
	parts := strings.FieldsFunc(name, func(r rune) bool { return r == ':' || r == '>' })
	return !slices.ContainsFunc(parts, func(part string) bool { return !bytes.Contains(s.File.Data, []byte(strings.TrimSpace(part))) })
}

// Unbegun returns a test that the driver found, and neither ran nor skipped, or "".
func (r Reply) Unbegun() string {
	begun := map[string]bool{}
	for _, id := range r.Order {
		begun[id], begun[WithoutRow(id)] = true, true
	}
	for _, id := range slices.Sorted(maps.Keys(r.Found)) {
		if r.Found[id] && !begun[id] {
			return id
		}
	}
	return ""
}

// Expect notes that the suite's tests come from its source, so that each run is held to them.
func (s *Suite) Expect(source []Test) { s.read = WholeIDs(source) }

// Difference says how the tests that a driver found differ from those that were read from the source, or returns "".
func (s *Suite) Difference(asked []string, reply Reply) string {
	if s.read == nil || len(reply.Found) == 0 || reply.Unready != nil {
		return ""
	}
	for _, id := range slices.Sorted(maps.Keys(reply.Found)) {
		if reply.Found[id] && !s.read[id] {
			return "the framework also runs " + text.OneLine(id)
		}
	}
	for _, id := range asked {
		if _, found := reply.Found[WithoutRow(id)]; !found {
			return "the framework has no " + text.OneLine(id)
		}
	}
	return ""
}
