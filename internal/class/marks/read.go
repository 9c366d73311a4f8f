// Package marks reads the files in which staff give manual marks and comments, and combines them.
package marks

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"grader/internal/base/suggest"
	"grader/internal/base/text"
	"grader/internal/base/yamlfile"
	"grader/internal/class/manual"
	"grader/internal/class/results"
	"grader/internal/platform/roster"
)

// Files is all the files of marks of one run.
type Files struct {
	Rows     []*Row // those that say something
	Warnings []string
	Names    []string // the base names of the files that are not blank

	errs yamlfile.Errors
}

// Row is what one line says of one student.
type Row struct {
	Student string // as written

	file    string
	line    int
	marks   map[string]float64
	comment string
	work    string // empty when the row does not say
}

// Read reads files that give the marks of an assignment. Call Err after the rows have been given to their students.
func Read(paths []string, marks []results.Mark) *Files {
	f := &Files{}
	for _, path := range paths {
		f.read(path, marks)
	}
	return f
}

// Fail records a fault in a row, for Err.
func (f *Files) Fail(r *Row, hint, format string, args ...any) {
	f.errs.Add(yamlfile.Error{File: r.file, Line: r.line, Msg: fmt.Sprintf(format, args...), Hint: hint})
}

// Err returns the faults of all the files, or nil.
func (f *Files) Err() error { return f.errs.Err() }

func (f *Files) read(path string, marks []results.Mark) {
	list, err := roster.ReadTable(path)
	if err != nil {
		if !isBlank(path) {
			f.errs.Add(listFault(path, err))
		}
		return
	}
	f.Names = append(f.Names, text.OneLine(filepath.Base(path)))
	for _, warning := range list.Warnings {
		f.Warnings = append(f.Warnings, path+" "+warning)
	}
	columns, ok := f.columns(path, list, marks)
	if !ok {
		return
	}
	for _, cells := range list.Rows {
		row := &Row{Student: unguarded(cells.At(columns[results.StudentColumn])), file: path, line: cells.Line, marks: map[string]float64{}}
		if strings.EqualFold(row.Student, results.StudentColumn) && cells.At(1) == (roster.Row{Cells: list.Header}).At(1) {
			continue // the header again, where files were joined
		}
		f.readRow(row, cells, columns, marks)
	}
}

// isBlank recognises the empty file with which staff drop all marks.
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
func (f *Files) columns(path string, list *roster.Table, marks []results.Mark) (columns map[string]int, ok bool) {
	names := []string{results.StudentColumn}
	for _, m := range marks {
		names = append(names, m.Name)
	}
	names = append(names, results.CommentColumn, results.WorkColumn)
	ok, columns = true, map[string]int{}
	fail := func(hint, format string, args ...any) {
		f.Fail(&Row{file: path, line: max(list.HeaderLine, 1)}, hint, format, args...)
		ok = false
	}
	expected := "the columns are " + strings.Join(names[:len(names)-1], ", ")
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
	_, dated := columns[results.WorkColumn]
	switch {
	case !named:
		fail(expected, "no column is headed %s", results.StudentColumn)
	case ok && (len(columns) == 1 || len(columns) == 2 && dated):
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
