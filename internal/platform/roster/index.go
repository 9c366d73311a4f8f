package roster

import (
	"slices"
	"strings"
	"unicode"
)

// Lookup lists the students under each key, in order.
type Lookup struct {
	normalise func(string) string
	students  map[string][]int
}

func (l Lookup) add(key string, student int) {
	key = l.normalise(key)
	if known := l.students[key]; key != "" && (len(known) == 0 || known[len(known)-1] != student) {
		l.students[key] = append(known, student)
	}
}

// All returns the students under a key. The caller must not change the list.
func (l Lookup) All(key string) []int { return l.students[l.normalise(key)] }

// Find returns the students under any of the keys; three at most of each, as two are already too many.
func (l Lookup) Find(keys ...string) []int {
	var found []int
	for _, key := range keys {
		students := l.All(key)
		found = append(found, students[:min(len(students), 3)]...)
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// Index finds students by what the roster says of them.
type Index struct {
	Primary       Lookup // by Student.ID
	IDs           Lookup // by any column of IDs
	Numbers       Lookup // by the IDs that are not a platform's own
	Logins        Lookup // by login or address
	Mailboxes     Lookup // by what comes before the @
	Names, Groups Lookup
	unpadded      Lookup
}

func newIndex(students []Student, numbered bool) Index {
	by := func(normalise func(string) string) Lookup { return Lookup{normalise, map[string][]int{}} }
	x := Index{by(Fold), by(Fold), by(Fold), by(Fold), by(Fold), by(Squash), by(Squash), by(unpad)}
	for i, s := range students {
		x.Primary.add(s.ID, i)
		for place, id := range s.ids {
			if !numbered || place > 0 {
				x.Numbers.add(id, i)
			}
			x.IDs.add(id, i)
			x.unpadded.add(id, i)
		}
		for _, login := range append([]string{s.Email}, s.logins...) {
			x.Logins.add(login, i)
			if mailbox, _, ok := strings.Cut(login, "@"); ok {
				x.Mailboxes.add(mailbox, i)
			}
		}
		for _, name := range rotations(s.Name) {
			x.Names.add(name, i)
		}
		x.Groups.add(s.Group, i)
	}
	return x
}

// Fold makes two ways to write an ID or a heading equal.
func Fold(s string) string { return strings.ToLower(PlainID(Tidy(s))) }

func unpad(s string) string { return strings.TrimLeft(Fold(s), "0") }

// rotations are a name with the family name at either end, and without spaces.
func rotations(name string) []string {
	const mostWords = 8
	words := strings.FieldsFunc(name, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	var all []string
	for i := range min(len(words), mostWords) {
		all = append(all, strings.Join(slices.Concat(words[i:], words[:i]), ""))
	}
	return all
}
