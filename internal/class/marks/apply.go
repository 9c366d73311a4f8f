package marks

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"grader/internal/base/text"
	"grader/internal/class/results"
)

// Apply fills in the Marking of a student whose Work and sources are set. It only reads the book.
func (b *Book) Apply(class *results.Class, s *results.Student) {
	s.Marking = results.Marking{Work: s.Work}
	cells := b.cells[s.ID]
	for _, mark := range class.Manual {
		value := agreed(s, cells[mark.Name])
		points, given := number(value)
		switch {
		case !given:
		case points < mark.Min || points > mark.Max:
			s.Conflicts = append(s.Conflicts, fmt.Sprintf("%s is %s, and must be %s", mark.Name, value, mark.Range()))
		default:
			if s.Marks == nil {
				s.Marks = map[string]float64{}
			}
			s.Marks[mark.Name] = points
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.Marks)) {
		flagOutdated(s, cells[name])
	}
	if s.Comment = shown(agreed(s, cells[results.CommentColumn])); s.Comment != "" {
		flagOutdated(s, cells[results.CommentColumn])
	}
	for field, c := range sorted(cells) {
		if id, isRemark := strings.CutPrefix(field, givenField); isRemark {
			b.applyRemark(class, s, id, c)
		}
	}
	slices.SortStableFunc(s.Remarks, func(a, b results.Remark) int {
		return slices.CompareFunc(a.At, b.At, func(a, b results.Place) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	})
}

func sorted(cells map[string]*cell) func(yield func(string, *cell) bool) {
	return func(yield func(string, *cell) bool) {
		for _, field := range slices.Sorted(maps.Keys(cells)) {
			if !yield(field, cells[field]) {
				return
			}
		}
	}
}

// agreed returns a cell's value. Of a conflict it returns "", and tells the student's Marking.
func agreed(s *results.Student, c *cell) string {
	values := c.values()
	if len(values) < 2 {
		return strings.Join(values, "")
	}
	s.Disputed = append(s.Disputed, c.Field)
	for i, value := range values {
		values[i] = quoted(c.Field, value)
	}
	s.Conflicts = append(s.Conflicts, fmt.Sprintf("markers disagree on %s: %s", FieldName(c.Field), strings.Join(values, " or ")))
	return ""
}

// quoted is a value in a message.
func quoted(field, value string) string {
	const mostRunes = 200
	if value == "" {
		return "removed"
	}
	if gapOf(field) == "" && !strings.HasPrefix(field, textField) {
		return value
	}
	if runes := []rune(value); len(runes) > mostRunes {
		value = string(runes[:mostRunes]) + "…"
	}
	return `"` + text.OneLine(value) + `"`
}

// flagOutdated notes a cell that was given for other work, and reports whether it was.
func flagOutdated(s *results.Student, c *cell) bool {
	isUndated := slices.ContainsFunc(c.Versions, func(v results.MarkVersion) bool { return len(v.Works) == 0 })
	works := c.works()
	if isUndated || slices.Contains(works, cmp.Or(s.Work, results.NoWork)) {
		return false
	}
	s.MarkedWork, s.Outdated = cmp.Or(s.MarkedWork, works[0]), append(s.Outdated, c.Field)
	return true
}

func (b *Book) applyRemark(class *results.Class, s *results.Student, id string, given *cell) {
	words := b.cells[""][textField+id]
	if strings.Join(words.values(), "") == "" { // it was withdrawn
		return
	}
	places := agreed(s, given)
	if places == "" {
		return
	}
	remark := results.Remark{ID: id, Text: shown(agreed(s, words))}
	remark.Points, _ = number(agreed(s, b.cells[""][pointsField+id]))
	if remark.Text == "" {
		return
	}
	outdated := flagOutdated(s, given)
	for written := range strings.SplitSeq(places, "\n") {
		if parts := placePattern().FindStringSubmatch(written); parts != nil {
			place := results.Place{File: text.OneLine(parts[1])}
			place.Line, _ = strconv.Atoi(parts[2]) // the pattern allows only a number
			if !outdated {
				place.Code = codeAt(class, s, place)
			}
			remark.At = append(remark.At, place)
		}
	}
	s.Remarks = append(s.Remarks, remark)
}

// codeAt returns a line of the student's, or "". A file's name may follow that of its problem.
func codeAt(class *results.Class, s *results.Student, place results.Place) string {
	var files []results.Source
	for i, sources := range s.Sources {
		for _, source := range sources {
			source.Path = class.Problems[i].Name + "/" + source.Path
			files = append(files, source)
		}
	}
	for _, file := range slices.Concat(files, s.OtherSources, slices.Concat(s.Sources...)) {
		if file.Path != place.File {
			continue
		}
		if lines := strings.Split(file.Text, "\n"); place.Line <= len(lines) {
			return strings.TrimSpace(lines[place.Line-1])
		}
		break
	}
	return ""
}

// RemarkField is a remark's name in Marking.Outdated.
func RemarkField(r results.Remark) string { return givenField + r.ID }
