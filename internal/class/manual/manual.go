// Package manual reads the key manual, which problem.yaml and assignment.yaml share.
package manual

import (
	"slices"
	"strings"
	"unicode"

	"grader/internal/base/rounding"
	"grader/internal/base/yamlfile"
)

// Mark is a part of a grade that staff give.
type Mark struct {
	Name   string
	Points float64
	Min    float64
	Bonus  bool
}

// Reserved lists the other columns of grades.csv and of a file of marks. No mark may be named as one.
var Reserved = []string{"student", "name", "score", "max_score", "status", "earned", "late", "notes", "comment", "work"}

// Read reads a mapping from names to points, in the order written. The key may be absent.
func Read(v yamlfile.Value) (marks []Mark) {
	const longestName = 60
	if v.Present() && !v.IsMap() {
		v.Fail("write manual: {style: 10}", "manual must give each mark a name and its points")
		return nil
	}
	for _, entry := range v.Entries() {
		m := readMark(entry)
		switch {
		case !isName(m.Name) || len([]rune(m.Name)) > longestName:
			entry.Fail("start with a letter or digit, and go on with those, spaces, - and _",
				"%s cannot be the name of a mark", yamlfile.Quote(m.Name))
		case slices.Contains(Reserved, strings.ToLower(m.Name)):
			entry.Fail("choose another name", "a mark cannot be named %s, as the grades or the marks have such a column",
				yamlfile.Quote(m.Name))
		case slices.ContainsFunc(marks, func(other Mark) bool { return Key(other.Name) == Key(m.Name) }):
			entry.Fail("choose another name", "%s is too like the name of another mark", yamlfile.Quote(m.Name))
		case rounding.To(2, m.Points) != m.Points, rounding.To(2, m.Min) != m.Min:
			entry.Fail("", "the points of %s may have at most two decimals", m.Name)
		}
		marks = append(marks, m)
	}
	return marks
}

// readMark reads a maximum, or a mapping with more to say.
func readMark(v yamlfile.Value) Mark {
	const mostPoints = 1e9
	if !v.IsMap() {
		return Mark{Name: v.Name, Points: v.Float(1, 0.01, mostPoints)}
	}
	fields := v.Map("max", "min", "bonus")
	most, least, smallest := fields.Get("max"), fields.Get("min"), 0.01
	if least.Present() {
		smallest = 0
	} else if !most.Present() {
		v.Fail("write {max: 5, bonus: true}, or {min: -5} for a deduction", "the mark %s has no max", yamlfile.Quote(v.Name))
	}
	m := Mark{Name: v.Name, Points: most.Float(0, smallest, mostPoints), Min: least.Float(0, -mostPoints, 0)}
	if m.Bonus = fields.Get("bonus").Bool(false); least.Present() && m.Points == 0 && m.Min == 0 {
		v.Fail("write {min: -5} for a deduction", "the mark %s can only be 0", yamlfile.Quote(v.Name))
	}
	return m
}

func isName(s string) bool {
	return s != "" && strings.Trim(s, " -_") == s && !strings.ContainsFunc(s, func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && !strings.ContainsRune(" -_", r)
	})
}

// Key is the same for the ways in which people type one heading: "Code style" and "code_style".
func Key(name string) string {
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || r == '-' || r == '_' }
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), isSeparator), " ")
}
