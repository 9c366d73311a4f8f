// Package marks keeps the manual marks, comments and remarks of an output folder. The folder's Book has them all, and a file brings changes.
//
// A file that the page or the grader wrote says, for each cell, which versions it follows. A change replaces those and no others, so an
// old file reverts nothing, and two changes from one version both stay, as a conflict.
package marks

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"grader/internal/base/digest"
	"grader/internal/base/suggest"
	"grader/internal/base/text"
	"grader/internal/base/yamlfile"
	"grader/internal/class/manual"
	"grader/internal/class/results"
	"grader/internal/platform/roster"
)

// The columns besides those that package results names.
const (
	remarkColumn = "remark id"
	textColumn   = "remark text"
	pointsColumn = "remark points"
	placeColumn  = "remark at"
	basesColumn  = "based on"
)

// Files is all the files of marks of one run.
type Files struct {
	Rows     []*Row // those that say something
	Warnings []string

	class *results.Class
	book  *Book
	files []*file // that are not blank
	errs  yamlfile.Errors
}

type file struct {
	path, name string
	identity   string // the same for each version of the file
	digest     string // of what it says
	hasBases   bool
	isKept     bool // it is the output folder's own
	isNew      bool // the book has not had this content before
}

// Row is one line of a file.
type Row struct {
	Student string // as written; empty in a row that only writes a remark
	ID      string // of the student, which the caller finds

	file    *file
	line    int
	entries []*entry
	remark  string
	work    string // empty when the row does not say
}

// IsKept reports whether the row is from the output folder's own file.
func (r *Row) IsKept() bool { return r.file.isKept }

// Read reads files of marks, and the output folder's own unless kept is empty. Call Err after Take.
func (b *Book) Read(class *results.Class, paths []string, kept string) *Files {
	f := &Files{class: class, book: b}
	if kept != "" {
		f.read(&file{path: kept, identity: KeptFile, isKept: true})
	}
	for _, path := range paths {
		f.read(&file{path: path, name: text.OneLine(filepath.Base(path)), identity: filepath.Clean(path)})
	}
	return f
}

// Fail records a fault in a row, for Err.
func (f *Files) Fail(r *Row, hint, format string, args ...any) {
	f.errs.Add(yamlfile.Error{File: r.file.path, Line: r.line, Msg: fmt.Sprintf(format, args...), Hint: hint})
}

// Err returns the faults of all the files, or nil.
func (f *Files) Err() error { return f.errs.Err() }

func (f *Files) read(from *file) {
	list, err := roster.ReadTable(from.path)
	if err != nil && isBlank(from.path) {
		f.Warnings = append(f.Warnings, from.path+" is empty, and changes nothing; to remove a mark, put "+removal+" in its cell")
		return
	} else if err != nil {
		f.errs.Add(listFault(from.path, err))
		return
	}
	for _, warning := range list.Warnings {
		f.Warnings = append(f.Warnings, from.path+" "+warning)
	}
	columns, ok := f.columns(from, list)
	if !ok {
		return
	}
	_, from.hasBases = columns[basesColumn]
	var said []map[string]string
	for _, cells := range list.Rows {
		row := &Row{Student: unguarded(cells.At(columns[results.StudentColumn])), file: from, line: cells.Line}
		if strings.EqualFold(row.Student, results.StudentColumn) && cells.At(1) == (roster.Row{Cells: list.Header}).At(1) {
			continue // the header again, where files were joined
		}
		byColumn := map[string]string{}
		for name, i := range columns {
			byColumn[name] = cells.Cells[i]
		}
		f.readRow(row, byColumn)
		said = append(said, byColumn)
	}
	from.digest = digest.Of(said)[:16]
	f.files = append(f.files, from)
}

func isBlank(path string) bool {
	const mostBytes = 100
	if info, err := os.Stat(path); err != nil || info.Size() > mostBytes || !info.Mode().IsRegular() && path != os.DevNull {
		return false
	}
	data, err := os.ReadFile(path)
	data, _ = text.Decode(data)
	return err == nil && len(bytes.TrimSpace(data)) == 0
}

// listFault gives the table reader's "line 3 has …" the form of the other faults.
func listFault(path string, err error) yamlfile.Error {
	fault := yamlfile.Error{File: path, Msg: strings.TrimPrefix(err.Error(), path+": ")}
	if _, err := fmt.Sscanf(fault.Msg, "line %d ", &fault.Line); err == nil {
		fault.Msg = strings.Replace(fault.Msg, fmt.Sprint("line ", fault.Line), "this line", 1)
	}
	return fault
}

// columns finds each column by its name. An unknown one that could hold marks is a fault, or they would be lost.
func (f *Files) columns(from *file, list *roster.Table) (columns map[string]int, ok bool) {
	path, marks := from.path, f.class.Manual
	names := []string{results.StudentColumn}
	for _, m := range marks {
		names = append(names, m.Name)
	}
	names = append(names, results.CommentColumn)
	expected := "the columns are " + strings.Join(names, ", ")
	saying := append(slices.Clone(names[1:]), remarkColumn)
	names = append(names, results.WorkColumn, basesColumn, remarkColumn, textColumn, pointsColumn, placeColumn)
	ok, columns = true, map[string]int{}
	fail := func(hint, format string, args ...any) {
		f.Fail(&Row{file: from, line: max(list.HeaderLine, 1)}, hint, format, args...)
		ok = false
	}
	for i, heading := range list.Header {
		heading = roster.Tidy(heading)
		name := columnName(heading, names)
		_, repeated := columns[name]
		switch {
		case repeated:
			fail("keep one of them", "there are two columns for %s", name)
		case name != "":
			columns[name] = i
		case isForStaff(heading) || !slices.ContainsFunc(list.Rows, func(r roster.Row) bool { return r.At(i) != "" }):
		case from.isKept && f.book.hasField(heading): // the assignment has lost the mark since, and the book keeps it
		case heading == "":
			f.Warnings = append(f.Warnings, fmt.Sprintf("column %d of %s has no heading, and was not read", i+1, path))
		case suggest.Hint(heading, names) == "" && !holdsNumbers(list, i):
			f.Warnings = append(f.Warnings, fmt.Sprintf("the column %s of %s was not read; %s", yamlfile.Quote(heading), path, expected))
		case len(marks) == 0 && holdsNumbers(list, i):
			fail("add manual: {"+heading+": POINTS} to the assignment or the problem",
				"there is a column %s, but the assignment has no manual marks", yamlfile.Quote(heading))
		default:
			fail(cmp.Or(suggest.Hint(heading, names), expected+"; start the heading of any other with #"),
				"the assignment has no mark %s", yamlfile.Quote(heading))
		}
	}
	_, named := columns[results.StudentColumn]
	says := slices.ContainsFunc(saying, func(name string) bool {
		_, found := columns[name]
		return found
	})
	switch {
	case !named:
		fail(expected, "no column is headed %s", results.StudentColumn)
	case ok && !says:
		fail(expected, "no column holds a mark or a comment")
	}
	return columns, ok
}

func holdsNumbers(list *roster.Table, column int) bool {
	return slices.ContainsFunc(list.Rows, func(r roster.Row) bool {
		_, ok := number(r.At(column))
		return ok
	})
}

// columnName returns the one of names that a heading stands for, or "". It may end in a note, as "Style (10)" does.
func columnName(heading string, names []string) string {
	bare := heading
	if end := strings.LastIndexAny(heading, "(/"); end > 0 {
		bare = heading[:end]
	}
	for _, key := range []string{manual.Key(heading), manual.Key(bare)} {
		for _, name := range names {
			if key == manual.Key(name) || name == results.CommentColumn && key == "comments" {
				return name
			}
		}
	}
	return ""
}

// isForStaff recognises the columns that markers keep for themselves, and those of grades.csv.
func isForStaff(heading string) bool {
	key := manual.Key(heading)
	return strings.HasPrefix(key, "#") || strings.HasSuffix(key, " points") || strings.HasSuffix(key, " verdict") ||
		slices.Contains(manual.Reserved, strings.ReplaceAll(key, " ", "_")) ||
		slices.Contains([]string{"email", "section", "group", "marker", "total"}, key)
}
