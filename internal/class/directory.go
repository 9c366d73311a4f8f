package class

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"grader/internal/base/suggest"
	"grader/internal/base/yamlfile"
	"grader/internal/platform/roster"
)

func fold(s string) string {
	return strings.ToLower(norm.NFC.String(strings.Join(strings.Fields(s), " ")))
}

// asNumber is an ID as a spreadsheet may leave it: 007 is 7, and so is 7.00.
func asNumber(id string) string {
	id = fold(roster.PlainID(roster.Tidy(id)))
	if strings.Trim(id, "0123456789") == "" {
		return strings.TrimLeft(id, "0")
	}
	return id
}

// directory finds the member whom staff mean. The first of its indexes that knows a name decides.
type directory []index

type index struct {
	key     func(string) string
	members map[string][]*member
}

func newDirectory(members []*member) directory {
	by := func(key func(string) string, names func(*member) []string) index {
		found := map[string][]*member{}
		for _, m := range members {
			for _, name := range names(m) {
				if name = key(name); name != "" && !slices.Contains(found[name], m) {
					found[name] = append(found[name], m)
				}
			}
		}
		return index{key, found}
	}
	id := func(m *member) []string { return []string{m.id} }
	return directory{by(strings.TrimSpace, id), by(fold, id), by(fold, func(m *member) []string { return m.keys }),
		by(fold, func(m *member) []string { return []string{m.name} }), by(asNumber, id)}
}

// formerly returns the one member who is also known by an ID that is now nobody's, or nil.
func (d directory) formerly(id string) *member {
	byID, byKey := d[0], d[2]
	if found := byKey.members[byKey.key(id)]; len(found) == 1 && byID.members[id] == nil {
		return found[0]
	}
	return nil
}

// find returns the one member whom a name fits, or else the fault and a hint.
func (d directory) find(name string, hasRoster bool) (m *member, fault, hint string) {
	for _, index := range d {
		switch found := index.members[index.key(name)]; len(found) {
		case 0:
		case 1:
			return found[0], "", ""
		default:
			return nil, fmt.Sprintf("%s fits both %s and %s", yamlfile.Quote(name), found[0].id, found[1].id), "use the ID of one"
		}
	}
	fault, hint = "the class has no student "+yamlfile.Quote(name), "use an ID from grades.csv"
	if _, isNumber := yamlfile.Number(strings.Replace(name, ",", ".", 1)); isNumber && strings.Contains(name, "E+") {
		return nil, fault, "a spreadsheet has shortened the ID; format the column as text, and copy the IDs in again"
	}
	if !hasRoster {
		hint += "; a student who handed in nothing is known only with --roster"
	}
	return nil, fault, cmp.Or(suggest.Hint(name, slices.Sorted(maps.Keys(d[0].members))), hint)
}
