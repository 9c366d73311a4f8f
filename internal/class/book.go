package class

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"grader/internal/class/marks"
	"grader/internal/class/outdir"
	"grader/internal/class/results"
)

// openBook returns the marks that the output folder and any shards have, with the changes that files bring.
func (o Output) openBook(ctx context.Context, dir *outdir.Dir, class *results.Class, members []*member, shards []shard) (*marks.Book, error) {
	book, earlier := marks.NewBook(), map[string]*results.Marking{}
	kept := dir.Path(marks.KeptFile)
	if _, err := os.Stat(kept); errors.Is(err, fs.ErrNotExist) {
		kept = ""
	}
	for _, s := range shards {
		if err := o.recall(ctx, s.file, book, earlier); err != nil {
			return nil, asInputError(err)
		}
	}
	err := o.recall(ctx, dir.Path(outdir.Results), book, earlier)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	hasLostResults := err != nil // the kept file then has the marks, and the damage is reported later
	students := newDirectory(members)
	for _, id := range book.Students() { // a roster may have given someone another ID
		if m := students.formerly(id); m != nil {
			book.Rename(id, m.id)
		}
	}
	isKept := func(path string) bool { return kept != "" && realPath(path) == realPath(kept) }
	files := book.Read(class, slices.DeleteFunc(slices.Clone(o.Marks), isKept), kept)
	files.Rows = slices.DeleteFunc(files.Rows, func(row *marks.Row) bool {
		if row.ID = row.Student; row.Student == "" || book.Knows(row.Student) {
			return false
		}
		m, fault, hint := students.find(row.Student, class.Inputs.Roster != "")
		switch {
		case m != nil:
			row.ID = m.id
		case row.IsTotal():
			return true
		case !row.IsKept() || !hasLostResults:
			files.Fail(row, hint, "%s", fault)
		}
		return false
	})
	warnings := book.Take(files, earlier)
	if err := files.Err(); err != nil {
		return nil, asInputError(err)
	}
	o.warn(slices.Concat(files.Warnings, warnings)...)
	book.Describe(class)
	return book, nil
}

// recall adds the marks of a results.json to the book, and to earlier what it knew of each student.
func (o Output) recall(ctx context.Context, path string, book *marks.Book, earlier map[string]*results.Marking) error {
	class, _, err := results.Read(path)
	if err != nil {
		return err
	}
	book.Join(class)
	hasNoBook := class.Inputs.Marks != "" && len(class.KeptMarks) == 0
	if !hasNoBook && len(o.Marks) == 0 {
		return nil
	}
	markings, err := results.ReadMarkings(ctx, path)
	for id, marking := range markings {
		earlier[id] = marking
		if hasNoBook {
			book.Adopt(id, marking, len(class.MarkFiles) > 1)
		}
	}
	return err
}

// stageBook puts the marks in the head of results.json, and prepares their own file and the version before.
func (s *sheet) stageBook() (files []string, err error) {
	works := map[string]string{}
	for _, r := range s.rows {
		s.book.Date(r.ID, r.Work)
		if r.Work != "" {
			works[r.ID] = r.Work
		} else if s.book.Knows(r.ID) {
			works[r.ID] = results.NoWork
		}
	}
	s.class.KeptMarks = s.book.Cells()
	if s.book.IsEmpty() && len(s.class.Manual) == 0 {
		return nil, nil
	}
	changes, err := s.dir.StageFrom(marks.KeptFile, func(w io.Writer) error { return s.book.Write(w, s.class, works) })
	if err != nil {
		return nil, err
	}
	before := marks.PreviousFile
	if changes {
		before = marks.KeptFile
	}
	data, err := os.ReadFile(s.dir.Path(before))
	switch {
	case err == nil:
		err = s.dir.Stage(marks.PreviousFile, data)
	case errors.Is(err, fs.ErrNotExist):
		err = nil
	default:
		err = fmt.Errorf("cannot keep the earlier marks: %w", err)
	}
	return []string{s.dir.Path(marks.KeptFile)}, err
}
