package marks

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"grader/internal/class/results"
)

// Entry is what all the rows about one student say. The zero Entry says nothing.
type Entry struct {
	Marks   map[string]float64
	Comment string
	// Works has, for each mark and for the comment, the versions of the work that their rows name.
	Works map[string][]string

	first map[string]*Row // that gave each mark
}

// Add adds a row to its student's entry. Two rows may repeat a mark, but not disagree on it. Comments are joined.
func (f *Files) Add(e *Entry, r *Row) {
	if e.first == nil {
		e.Marks, e.Works, e.first = map[string]float64{}, map[string][]string{}, map[string]*Row{}
	}
	names := slices.Sorted(maps.Keys(r.marks))
	for _, name := range names {
		first := e.first[name]
		if first == nil {
			e.Marks[name], e.first[name] = r.marks[name], r
		} else if e.Marks[name] != r.marks[name] {
			f.Fail(r, "make them agree, or empty one of the cells", "%s of %s is %s here, but %s in %s", name, r.Student,
				results.Number(r.marks[name]), results.Number(e.Marks[name]), fmt.Sprintf("%s:%d", first.file, first.line))
		}
	}
	if r.comment != "" {
		e.Comment, names = joinComments(e.Comment, r.comment), append(names, results.CommentColumn)
	}
	for _, name := range names {
		if r.work != "" && !slices.Contains(e.Works[name], r.work) {
			e.Works[name] = append(e.Works[name], r.work)
		}
	}
}

// joinComments repeats no paragraph, as each marker's file may also hold what the others wrote before.
func joinComments(first, second string) string {
	const gap = "\n\n"
	if first == "" {
		return second
	}
	said := strings.Split(first, gap)
	for paragraph := range strings.SplitSeq(second, gap) {
		if !slices.Contains(said, paragraph) {
			first += gap + paragraph
		}
	}
	return first
}

// Apply puts the entry in a student's Marking, whose Work is set, and flags what was given for other work.
// earlier is their Marking in the last run's results, if they had one.
func (e *Entry) Apply(now *results.Marking, earlier *results.Marking) {
	*now = results.Marking{Work: now.Work, Marks: e.Marks, Comment: e.Comment}
	names := slices.Sorted(maps.Keys(e.Marks))
	if e.Comment != "" {
		names = append(names, results.CommentColumn)
	}
	work := cmp.Or(now.Work, results.NoWork)
	for _, name := range names {
		if given := e.givenFor(name, work, earlier); given != work {
			now.MarkedWork, now.Outdated = cmp.Or(now.MarkedWork, given), append(now.Outdated, name)
		}
	}
}

// givenFor returns the work that a mark, or the comment, was given for. Where no row says, a mark stays
// with the work that it was first applied to, until a marker changes it.
func (e *Entry) givenFor(name, work string, earlier *results.Marking) string {
	stated := e.Works[name]
	switch {
	case slices.Contains(stated, work):
		return work
	case len(stated) > 0:
		return stated[0]
	case earlier == nil:
		return work
	}
	before, had := earlier.Marks[name]
	same := had && before == e.Marks[name]
	if name == results.CommentColumn {
		had, same = earlier.Comment != "", earlier.Comment == e.Comment
	}
	switch {
	case same && slices.Contains(earlier.Outdated, name):
		return earlier.MarkedWork
	case same:
		return cmp.Or(earlier.Work, results.NoWork)
	case !had: // the marker was reading the last report
		return cmp.Or(earlier.Work, work)
	}
	return work
}
