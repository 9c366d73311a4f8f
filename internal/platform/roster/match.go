package roster

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"grader/internal/base/text"
	"grader/internal/platform/intake"
)

// ErrUnknown is wrapped by Match's error when a submission is nobody's on the roster.
var ErrUnknown = errors.New("is not on the roster")

// lookup lists the students under each key, in order.
type lookup map[string][]int

func (l lookup) add(key string, student int) {
	if known := l[key]; key != "" && (len(known) == 0 || known[len(known)-1] != student) {
		l[key] = append(known, student)
	}
}

// find returns the students under any of the keys; three at most of each, as two are already too many.
func (l lookup) find(normalise func(string) string, keys ...string) []int {
	var found []int
	for _, key := range keys {
		students := l[normalise(key)]
		found = append(found, students[:min(len(students), 3)]...)
	}
	slices.Sort(found)
	return slices.Compact(found)
}

type index struct {
	primary, ids, logins, mailboxes, names, groups, unpadded lookup
	numbers                                                  lookup // the IDs that are not a platform's own
}

func newIndex(students []Student, kind Kind) index {
	x := index{lookup{}, lookup{}, lookup{}, lookup{}, lookup{}, lookup{}, lookup{}, lookup{}}
	for i, s := range students {
		x.primary.add(fold(s.ID), i)
		for place, id := range s.ids {
			if kind == Plain || kind == Brightspace || place > 0 {
				x.numbers.add(fold(id), i)
			}
			x.ids.add(fold(id), i)
			x.unpadded.add(unpad(id), i)
		}
		for _, login := range append([]string{s.Email}, s.logins...) {
			x.logins.add(fold(login), i)
			if mailbox, _, ok := strings.Cut(login, "@"); ok {
				x.mailboxes.add(fold(mailbox), i)
			}
		}
		for _, name := range spellings(s.Name) {
			x.names.add(name, i)
		}
		x.groups.add(squash(s.Group), i)
	}
	return x
}

func fold(s string) string  { return strings.ToLower(plainID(tidy(s))) }
func unpad(s string) string { return strings.TrimLeft(fold(s), "0") }

// spellings are a name with the family name at either end, squashed as Canvas does it.
func spellings(name string) []string {
	const mostWords = 8
	words := strings.FieldsFunc(name, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	var all []string
	for i := range min(len(words), mostWords) {
		all = append(all, squash(strings.Join(slices.Concat(words[i:], words[:i]), "")))
	}
	return all
}

// Match returns the index in Students of a submission's owner. IDs come before
// logins and addresses, and those before names. When the best evidence fits two
// students, that is an error.
func (r *Roster) Match(s *intake.Submission) (int, error) {
	switch found := r.candidates(s); len(found) {
	case 0:
		return -1, r.unknown(s)
	case 1:
		return found[0], nil
	default:
		return -1, fmt.Errorf("%s fits more than one student on the roster: %s and %s", Label(s.ID, s.Name), r.label(found[0]), r.label(found[1]))
	}
}

func (r *Roster) candidates(s *intake.Submission) []int {
	x := r.index
	keys := append([]string{s.ID}, s.Aliases...)
	names := []string{s.Name}
	switch {
	case s.Layout == intake.Canvas && r.Kind == Canvas:
		return x.primary.find(fold, s.ID)
	case s.Layout == intake.Moodle && len(x.groups[squash(s.Name)]) > 0 && len(x.names[squash(s.Name)]) == 0:
		return nil // a team, whose number can equal some participant's
	case s.Layout == intake.Moodle && r.Kind == Moodle:
		// The number may be from another assignment's worksheet. An anonymous download has no name to check it by.
		return slices.DeleteFunc(x.primary.find(fold, s.ID), func(i int) bool { return !r.mayBeCalled(i, s.Name) && s.Name != "Participant" })
	case s.Layout == intake.Canvas, s.Layout == intake.Moodle:
		// The platform's number is no student number, so it counts only when the name agrees too.
		found := slices.DeleteFunc(x.ids.find(fold, s.ID), func(i int) bool {
			return !r.mayBeCalled(i, s.Name) || s.Layout == intake.Moodle && r.Students[i].Name == ""
		})
		if len(found) > 0 {
			return found
		}
		keys = s.Aliases
	case s.Layout == intake.Brightspace:
		return r.byBrightspaceName(s)
	case s.Layout == intake.Autolab:
		return r.byAddress(s.ID)
	case s.Name == "":
		names = keys
	}
	ids := x.ids
	if s.Layout == intake.Blackboard {
		ids = x.numbers
	}
	if s.Layout == intake.Gradescope {
		// Its IDs are typed by hand, so an ID and an address that disagree make the owner ambiguous.
		return r.byIDAndAddress(s)
	}
	for _, l := range []lookup{ids, x.logins, x.mailboxes} {
		if found := l.find(fold, keys[:min(1, len(keys))]...); len(found) > 0 {
			return found
		}
		if found := l.find(fold, keys...); len(found) > 0 {
			return found
		}
	}
	if s.Layout == intake.Plain {
		if found := x.ids.find(fold, longParts(s.ID)...); len(found) > 0 {
			return found
		}
	}
	return x.names.find(squash, names...)
}

func (r *Roster) byIDAndAddress(s *intake.Submission) []int {
	x, keys := r.index, append([]string{s.ID}, s.Aliases...)
	byID := x.numbers.find(fold, s.ID)
	if len(byID) > 0 {
		keys = s.Aliases
	}
	found := append(byID, x.logins.find(fold, keys...)...)
	slices.Sort(found)
	if len(found) > 0 {
		return slices.Compact(found)
	}
	// Someone whose ID and address both differ is a namesake.
	return slices.DeleteFunc(x.names.find(squash, s.Name), func(i int) bool {
		student := r.Students[i]
		return len(s.Aliases) > 0 && student.Email != "" && len(x.numbers[fold(student.ID)]) > 0
	})
}

// byBrightspaceName goes by what the site puts beside the name, and then by the name. The submission's own ID is Brightspace's, which no export has.
func (r *Roster) byBrightspaceName(s *intake.Submission) []int {
	x, names := r.index, []string{s.Name}
	for _, alias := range s.Aliases {
		rest, inName := strings.CutPrefix(s.Name, alias+" ")
		for _, l := range []lookup{x.numbers, x.logins, x.mailboxes} {
			found := slices.DeleteFunc(l.find(fold, alias), func(i int) bool { return inName && !r.mayBeCalled(i, rest) })
			if len(found) > 0 {
				return found
			}
		}
		names = append(names, rest)
	}
	for _, name := range names {
		if found := x.names.find(squash, name); len(found) > 0 {
			return found
		}
	}
	return nil
}

// byAddress takes the part before the @ for a login or an ID, but only of a student who has no address to say otherwise.
func (r *Roster) byAddress(address string) []int {
	x := r.index
	mailbox, _, _ := strings.Cut(address, "@")
	for _, l := range []lookup{x.logins, x.numbers} {
		if found := l.find(fold, address); len(found) > 0 {
			return found
		}
	}
	found := slices.Concat(x.logins.find(fold, mailbox), x.numbers.find(fold, mailbox))
	slices.Sort(found)
	return slices.DeleteFunc(slices.Compact(found), func(i int) bool { return r.Students[i].Email != "" })
}

// Lacks returns the heading of an empty cell of a student's, if a submission of this layout might have been matched by it.
func (r *Roster) Lacks(student int, layout string) string {
	c, row := r.columns, r.table.rows[r.Students[student].rows[0]]
	var telling []int
	switch {
	case r.table.header == nil, layout == string(r.Kind) && r.Kind != Plain && r.Kind != Brightspace:
	case layout == intake.Canvas, layout == intake.Moodle:
		telling = []int{c.name, c.family}
	case layout == intake.Repositories && len(c.logins) > 0:
		telling = c.logins
	default:
		telling = slices.Concat(c.logins, c.ids, []int{c.email})
	}
	for _, column := range telling {
		filled := func(s Student) bool { return !isPlaceholder(r.table.rows[s.rows[0]].at(column)) }
		if isPlaceholder(row.at(column)) && slices.ContainsFunc(r.Students, filled) {
			return text.OneLine(tidy(r.table.header[column]))
		}
	}
	return ""
}

func isPlaceholder(cell string) bool {
	return slices.Contains([]string{"", "na", "none", "null", "tbd", "unknown"}, squash(cell))
}

// longParts finds the student number in 20231234_name. A short part is more likely a problem's number.
func longParts(id string) []string {
	parts := strings.FieldsFunc(id, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return slices.DeleteFunc(parts, func(part string) bool { return len(part) < 4 })
}

// mayBeCalled reports whether a name from a download contains the student's name, or either name is unknown.
func (r *Roster) mayBeCalled(student int, name string) bool {
	own, given := spellings(r.Students[student].Name), squash(name)
	return len(own) == 0 || given == "" || slices.ContainsFunc(own, func(spelling string) bool { return strings.Contains(given, spelling) })
}

func (r *Roster) unknown(s *intake.Submission) error {
	err := fmt.Errorf("%s %w", Label(s.ID, s.Name), ErrUnknown)
	if found := r.index.names.find(squash, s.Name); len(found) > 0 {
		advice := "if they are one student, correct the roster"
		if s.Layout == intake.Moodle && r.Kind == Moodle {
			advice = "is it the worksheet of another assignment?"
		}
		return fmt.Errorf("%w, which has %s; %s", err, r.label(found[0]), advice)
	}
	if found := r.index.unpadded.find(unpad, s.ID); len(found) == 1 && len(r.index.ids.find(fold, s.ID)) == 0 {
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
