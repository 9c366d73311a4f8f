package roster

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"grader/internal/base/text"
	"grader/internal/platform/intake"
)

// Match returns the index in Students of a submission's owner. IDs come before
// logins and addresses, and those before names. When the best evidence fits two
// students, that is an error.
func (r *Roster) Match(s *intake.Submission) (int, error) {
	switch found := r.Candidates(s); len(found) {
	case 0:
		return -1, r.unknown(s)
	case 1:
		return found[0], nil
	default:
		return -1, fmt.Errorf("%s fits more than one student on the roster: %s and %s",
			Label(s.ID, s.Name), r.label(found[0]), r.label(found[1]))
	}
}

// Candidates returns the students whom the best evidence fits.
func (r *Roster) Candidates(s *intake.Submission) []int {
	if find := matchings[s.Layout].Find; find != nil {
		return find(r, s)
	}
	return r.ByID(r.Index.IDs, s)
}

// ByID looks for a submission's ID and aliases among the given IDs and the logins, and then goes by its name.
func (r *Roster) ByID(ids Lookup, s *intake.Submission) []int {
	keys := append([]string{s.ID}, s.Aliases...)
	if found := r.byKeys(ids, keys); len(found) > 0 {
		return found
	}
	if s.Layout == intake.Plain {
		if found := ids.Find(longParts(s.ID)...); len(found) > 0 {
			return found
		}
	}
	if s.Name == "" {
		return r.Index.Names.Find(keys...)
	}
	return r.Index.Names.Find(s.Name)
}

// ByName is for a submission whose ID is a platform's number, which counts only when the name agrees too.
func (r *Roster) ByName(s *intake.Submission, agrees func(student int) bool) []int {
	if found := slices.DeleteFunc(r.Index.IDs.Find(s.ID), func(i int) bool { return !agrees(i) }); len(found) > 0 {
		return found
	}
	if found := r.byKeys(r.Index.IDs, s.Aliases); len(found) > 0 {
		return found
	}
	return r.Index.Names.Find(s.Name)
}

// byKeys prefers an ID to a login, and the first key to the others.
func (r *Roster) byKeys(ids Lookup, keys []string) []int {
	for _, l := range []Lookup{ids, r.Index.Logins, r.Index.Mailboxes} {
		for _, some := range [][]string{keys[:min(1, len(keys))], keys} {
			if found := l.Find(some...); len(found) > 0 {
				return found
			}
		}
	}
	return nil
}

// Lacks returns the heading of an empty cell of a student's, if a submission of this layout might have been matched by it.
func (r *Roster) Lacks(student int, layout string) string {
	c, row := r.Columns, r.Table.Rows[r.Students[student].Rows[0]]
	var columns []int
	switch numbered := matchings[layout].Numbered; {
	case r.Table.Header == nil, numbered && layout == r.Platform.ID:
	case numbered:
		columns = []int{c.Name, c.Family}
	case layout == intake.Repositories && len(c.Logins) > 0:
		columns = c.Logins
	default:
		columns = slices.Concat(c.Logins, c.IDs, []int{c.Email})
	}
	for _, column := range columns {
		filled := func(s Student) bool { return !isPlaceholder(r.Table.Rows[s.Rows[0]].At(column)) }
		if isPlaceholder(row.At(column)) && slices.ContainsFunc(r.Students, filled) {
			return text.OneLine(Tidy(r.Table.Header[column]))
		}
	}
	return ""
}

func isPlaceholder(cell string) bool {
	return slices.Contains([]string{"", "na", "none", "null", "tbd", "unknown"}, Squash(cell))
}

// longParts finds the student number in 20231234_name. A short part is more likely a problem's number.
func longParts(id string) []string {
	parts := strings.FieldsFunc(id, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return slices.DeleteFunc(parts, func(part string) bool { return len(part) < 4 })
}

// MayBeCalled reports whether a name from a download contains the student's name, or either name is unknown.
func (r *Roster) MayBeCalled(student int, name string) bool {
	own, given := rotations(r.Students[student].Name), Squash(name)
	return len(own) == 0 || given == "" || slices.ContainsFunc(own, func(name string) bool { return strings.Contains(given, Squash(name)) })
}

func (r *Roster) unknown(s *intake.Submission) error {
	err := fmt.Errorf("%s is not on the roster", Label(s.ID, s.Name))
	if found := r.Index.Names.Find(s.Name); len(found) > 0 {
		advice := "if they are one student, correct the roster"
		if s.Layout == r.Platform.ID {
			advice = cmp.Or(r.Platform.WrongNumber, advice)
		}
		return fmt.Errorf("%w, which has %s; %s", err, r.label(found[0]), advice)
	}
	if found := r.Index.unpadded.Find(s.ID); len(found) == 1 && len(r.Index.IDs.Find(s.ID)) == 0 {
		return fmt.Errorf("%w, which has %s; a spreadsheet may have dropped leading zeros", err, r.label(found[0]))
	}
	return err
}

func (r *Roster) label(student int) string {
	return Label(r.Students[student].ID, r.Students[student].Name)
}

// Label names a student to a reader.
func Label(id, name string) string {
	if name == "" || name == id {
		return id
	}
	return id + " (" + name + ")"
}
