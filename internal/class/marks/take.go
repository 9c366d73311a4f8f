package marks

import (
	"fmt"
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/class/results"
)

const paragraphGap = "\n\n"

// taking is one run's changes on their way into a book.
type taking struct {
	earlier map[string]*results.Marking
	// These name cells, for warnings.
	stale, replaced []string
}

// Take puts in the book what the files change. Each row must have its ID. earlier is each student in the last run's results.
// It returns warnings; faults go to f.Err.
func (b *Book) Take(f *Files, earlier map[string]*results.Marking) (warnings []string) {
	t := &taking{earlier: earlier}
	for _, file := range f.files {
		file.isNew = !slices.Contains(b.digests, file.digest)
	}
	var cells []*cell
	var based []*entry
	plain := map[*cell][]*entry{}
	for _, row := range f.Rows {
		for _, e := range row.entries {
			if row.file.hasBases {
				based = append(based, e)
				continue
			}
			c := b.cell(e.student(), e.field)
			if plain[c] == nil {
				cells = append(cells, c)
			}
			plain[c] = append(plain[c], e)
		}
	}
	for _, c := range cells { // first, or they would replace changes that their writers have not seen
		t.takePlain(c, plain[c])
	}
	based = joinPlaces(based)
	for _, file := range f.files {
		if file.hasBases && file.isNew && !file.isKept {
			b.disown(file, based)
		}
	}
	// Rows of one file must not correct each other, so what each corrects is found before any is taken.
	corrected := make([][]string, len(based))
	for i, e := range based {
		corrected[i] = b.cell(e.student(), e.field).ids(func(v results.MarkVersion) bool { return v.Source == e.source() })
	}
	for i, e := range based {
		t.takeBased(b.cell(e.student(), e.field), e, corrected[i])
	}
	b.combinePlaces()
	b.checkRemarks(f)
	for _, file := range f.files {
		if !file.isKept {
			b.names, b.digests = union(b.names, file.name), union(b.digests, file.digest)
		}
	}
	return t.warnings()
}

func (t *taking) warnings() (warnings []string) {
	if len(t.replaced) > 0 {
		warnings = append(warnings, "a file that does not say what it was based on replaced "+text.List(t.replaced))
	}
	if len(t.stale) > 0 {
		warnings = append(warnings, "these values were replaced earlier, and are not taken again: "+text.List(t.stale)+
			"; to go back to one, type it in report.html or "+KeptFile)
	}
	return warnings
}

func (t *taking) noteStale(e *entry) {
	t.stale = append(t.stale, fmt.Sprintf("%s (%s:%d)", label(e.student(), e.field), e.row.file.path, e.row.line))
}

// version dates a first value whose row names no work by the last report, which the marker was reading. Book.Date does the rest.
func (t *taking) version(c *cell, base []string, e *entry) results.MarkVersion {
	v := results.MarkVersion{ID: nextID(base, e.value), Value: e.value, Works: e.works(), Source: e.source()}
	isFirst := len(base)+len(c.Versions)+len(c.Past) == 0
	if last := t.earlier[c.Student]; isFirst && v.Works == nil && last != nil && last.Work != "" {
		v.Works = []string{last.Work}
	}
	return v
}

// takeBased takes a cell that says which versions it follows. corrected are the versions that the same cell of the same file gave before.
func (t *taking) takeBased(c *cell, e *entry, corrected []string) {
	for _, ids := range e.chain[:max(0, len(e.chain)-1)] {
		c.retire(ids...)
	}
	base := e.base()
	holds := slices.ContainsFunc(c.values(), func(value string) bool {
		return value == e.value || strings.HasPrefix(e.field, givenField) && isPartOf(e, value)
	})
	corrects := len(corrected) > 0 && e.row.file.isNew
	asCorrection := nextID([]string{e.source()}, e.value) // the file never learns its correction's ID, so it is known again by this one
	switch {
	case allHold(base, e.value) && (!corrects || e.row.file.isKept):
		c.repeat(base, e)
		if len(corrected) > 0 && !holds {
			t.noteStale(e)
		}
	case allHold(corrected, e.value):
		c.repeat(corrected, e)
	case corrects:
		c.add(t.version(c, corrected, e))
		c.retire(corrected...)
		c.retire(asCorrection)
	case !e.row.file.isNew && c.onceHeld(e.value) && !holds, slices.Contains(c.Past, nextID(base, e.value)),
		slices.Contains(c.Past, asCorrection):
		if !holds {
			t.noteStale(e)
		}
	default:
		c.add(t.version(c, base, e))
		c.retire(base...)
	}
}

func (c *cell) repeat(ids []string, e *entry) {
	for _, id := range ids {
		c.add(results.MarkVersion{ID: id, Value: e.value, Works: e.works()})
	}
}

// takePlain takes what files that name no versions say of one cell. A value that it has never had replaces what it has.
func (t *taking) takePlain(c *cell, entries []*entry) {
	now := c.values()
	var fresh, kept []*entry
	hasStale := false
	for _, e := range entries {
		if i := slices.IndexFunc(now, func(value string) bool { return shown(value) == e.value }); i >= 0 {
			e.value = now[i] // a copy of grades.csv
		}
		isOwn := slices.ContainsFunc(c.Versions, func(v results.MarkVersion) bool { return v.Source == e.source() })
		goesBack := isOwn && e.row.file.isNew
		switch {
		case slices.Contains(now, e.value):
			kept = append(kept, e)
		case e.implied && len(now) > 0 && now[len(now)-1] != "":
		case goesBack || !c.onceHeld(e.value) && !c.onceHeld(shown(strings.TrimSpace(e.value))):
			fresh = append(fresh, e)
		case len(now) == 1 && isPartOf(e, now[0]):
			kept = append(kept, e)
		default:
			hasStale = true
			t.noteStale(e)
		}
	}
	c.confirm(kept)
	if len(fresh) == 0 && !c.isSettledBy(kept) {
		return
	}
	given := slices.DeleteFunc(slices.Clone(entries), func(e *entry) bool { return !slices.Contains(fresh, e) && !slices.Contains(kept, e) })
	if hasStale && len(now) == 1 && gapOf(c.Field) != "" { // the correction of an old part must stay
		given = slices.Insert(given, 0, &entry{row: given[0].row, field: c.Field, value: now[0]})
	}
	t.replace(c, given)
}

// replace makes the entries the cell's value: their texts joined, or else each a version.
func (t *taking) replace(c *cell, entries []*entry) {
	parts := entries
	entries = joined(entries)
	stays := func(v results.MarkVersion) bool {
		return slices.ContainsFunc(entries, func(e *entry) bool { return e.value == v.Value })
	}
	base := c.ids(func(v results.MarkVersion) bool { return !stays(v) })
	isLost := func(v results.MarkVersion) bool {
		return v.Value != "" && !slices.ContainsFunc(parts, func(e *entry) bool {
			return e.value == "" || e.value == v.Value || e.source() == v.Source
		})
	}
	if len(c.values()) == 1 && len(c.ids(isLost)) > 0 {
		t.replaced = append(t.replaced, fmt.Sprintf("%s (it was %s)", label(c.Student, c.Field), quoted(c.Field, c.Versions[0].Value)))
	}
	var versions []results.MarkVersion
	for _, e := range entries {
		if !slices.Contains(c.values(), e.value) {
			versions = append(versions, t.version(c, union(base, c.Past...), e))
		}
	}
	c.retire(base...)
	for _, v := range versions {
		c.add(v)
	}
	for _, part := range parts {
		if !slices.Contains(c.values(), part.value) { // so that it is known when it is given again
			c.retire(nextID([]string{"part"}, part.value))
		}
	}
}

// confirm adds the works that entries name to the versions that they repeat.
func (c *cell) confirm(entries []*entry) {
	for _, e := range entries {
		for i, v := range c.Versions {
			if v.Value == e.value || isPartOf(e, v.Value) {
				c.Versions[i].Works = union(v.Works, e.works()...)
			}
		}
	}
}

// isSettledBy reports whether entries agree on one value of a conflict, and are more than the file that brought it, given again.
func (c *cell) isSettledBy(entries []*entry) bool {
	if len(c.values()) < 2 || slices.ContainsFunc(entries, func(e *entry) bool { return e.value != entries[0].value }) {
		return false
	}
	return slices.ContainsFunc(entries, func(e *entry) bool {
		brought := c.ids(func(v results.MarkVersion) bool { return v.Source == e.source() })
		return e.row.file.isNew && !allHold(brought, e.value)
	})
}

// gapOf is what stands between the parts of a field that several rows can add to, or "".
func gapOf(field string) string {
	switch {
	case field == results.CommentColumn:
		return paragraphGap
	case strings.HasPrefix(field, givenField):
		return "\n"
	}
	return ""
}

func isPartOf(e *entry, value string) bool {
	gap := gapOf(e.field)
	return gap != "" && e.value != "" && strings.Contains(gap+value+gap, gap+e.value+gap)
}

// joined makes one entry of several markers' comments. It repeats no paragraph, as a file may also hold what others wrote.
func joined(entries []*entry) []*entry {
	gap := gapOf(entries[0].field)
	if gap == "" || slices.ContainsFunc(entries, func(e *entry) bool { return e.value == "" }) {
		return entries
	}
	whole := *entries[0]
	for _, e := range entries[1:] {
		said := strings.Split(whole.value, gap)
		for part := range strings.SplitSeq(e.value, gap) {
			if !slices.Contains(said, part) {
				whole.value += gap + part
			}
		}
		whole.moreWorks = union(whole.moreWorks, e.works()...)
	}
	return []*entry{&whole}
}

// joinPlaces makes one entry of the rows in which one file gives a student one remark, as a marker adds or copies a row for each line.
// Rows that follow different versions are the sides of a conflict, and stay apart.
func joinPlaces(entries []*entry) (kept []*entry) {
	type key struct {
		file           *file
		student, field string
	}
	first := map[key]*entry{}
	for _, e := range entries {
		at := key{e.row.file, e.student(), e.field}
		whole := first[at]
		switch {
		case !strings.HasPrefix(e.field, givenField):
			kept = append(kept, e)
		case whole == nil:
			first[at], kept = e, append(kept, e)
		case whole.value == "" && whole.chain != nil && e.chain == nil: // a new row gives back what was taken
			e.chain = whole.chain
			*whole = *e
		case whole.value == "", e.value == "", whole.chain != nil && e.chain != nil && !slices.Equal(whole.base(), e.base()):
			kept = append(kept, e)
		default:
			*whole = *joined([]*entry{whole, e})[0]
			if whole.chain == nil {
				whole.chain = e.chain
			}
		}
	}
	return kept
}

// checkRemarks looks for remarks that were given and never written.
func (b *Book) checkRemarks(f *Files) {
	for _, row := range f.Rows {
		if row.remark != "" && b.cells[""][textField+row.remark] == nil {
			f.Fail(row, "check the ID, or write the text in the column "+textColumn, "there is no remark %s", row.remark)
		}
	}
}

// label names a cell in a message.
func label(student, field string) string {
	if student == "" {
		return FieldName(field)
	}
	return text.OneLine(FieldName(field) + " of " + student)
}

// FieldName says fields in words.
func FieldName(field string) string {
	return strings.NewReplacer(givenField, "remark ", textField, "the text of remark ", pointsField, "the points of remark ").Replace(field)
}
