package author

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"reflect"
	"slices"
	"strconv"
	"testing/fstest"

	"grader/internal/author/splice"
	"grader/problems"
)

// preview loads the problem as the edit would leave it, and holds it to what was meant.
func (e *editor) preview() error {
	got, err := e.load(e.doc)
	if err != nil {
		return misuse("nothing was changed, as the edit would leave a broken problem:\n%w", err)
	}
	return e.spliced(e.holdsWhatWasMeant(got))
}

func (e *editor) load(doc *splice.Document) (*problems.Problem, error) {
	return e.Problem.Edited(pendingFS{e.Problem.FS, fstest.MapFS{e.Problem.Spec: {Data: doc.Bytes()}}, e.deleted})
}

func (e *editor) holdsWhatWasMeant(got *problems.Problem) error {
	settings := func(p *problems.Problem) []any {
		return []any{p.Statement, p.Limits, p.Reference, p.Generator, p.Validators,
			p.Interactor, p.Compare, p.Allow, p.Languages, p.Submissions}
	}
	if !reflect.DeepEqual(settings(e.Problem), settings(got)) || len(got.Groups) != len(e.want) {
		return errors.New("the problem's settings would change too")
	}
	for g, group := range got.Groups {
		want := e.want[g]
		if group.Name != want.Name || len(group.Cases) != len(want.Cases) {
			return fmt.Errorf("the group %s would not hold the cases meant; an anchor or a files pattern may be shared", group.Name)
		}
		for i, c := range group.Cases {
			if err := e.sameCase(want.Cases[i], c); err != nil {
				return err
			}
		}
	}
	return nil
}

func (e *editor) sameCase(want, got problems.Case) error {
	if want.Name != got.Name && (isNumber(want.Name) && isNumber(got.Name) || want.Input.File != "") {
		e.note("other cases take their names from their places or their files, and some of those names have changed")
		want.Name = got.Name
	}
	// A block on the file's last line gains a line break, which counts only where bytes do.
	rule := cmp.Or(got.Compare, &e.Problem.Compare)
	if !got.Raw && want.Input.Text+"\n" == got.Input.Text {
		want.Input.Text = got.Input.Text
	}
	if !got.Raw && want.Answer.Text+"\n" == got.Answer.Text && !countsSpace(*rule) {
		want.Answer.Text = got.Answer.Text
	}
	want.Line = got.Line
	switch {
	case want.Input.Text+"\n" == got.Input.Text || want.Answer.Text+"\n" == got.Answer.Text:
		return fmt.Errorf("the case %s would gain a final line break, as the file ends without one", want.Name)
	case !reflect.DeepEqual(want, got):
		return fmt.Errorf("the case %s would change too; it may share an anchor", want.Name)
	}
	return nil
}

func countsSpace(rule problems.Compare) bool { return rule.Mode == problems.Exact || rule.ExactSpace }

func isNumber(name string) bool {
	_, err := strconv.Atoi(name)
	return err == nil
}

// pendingFS is a problem's folder with some files replaced and some gone.
type pendingFS struct {
	base     fs.FS
	replaced fstest.MapFS
	deleted  []string
}

func (p pendingFS) holder(name string) fs.FS {
	if p.replaced[name] != nil || slices.Contains(p.deleted, name) {
		return p.replaced
	}
	return p.base
}

func (p pendingFS) Open(name string) (fs.File, error)      { return p.holder(name).Open(name) }
func (p pendingFS) Stat(name string) (fs.FileInfo, error)  { return fs.Stat(p.holder(name), name) }
func (p pendingFS) Lstat(name string) (fs.FileInfo, error) { return fs.Lstat(p.holder(name), name) }
func (p pendingFS) ReadLink(name string) (string, error)   { return fs.ReadLink(p.holder(name), name) }

func (p pendingFS) ReadDir(dir string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(p.base, dir)
	return slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return slices.Contains(p.deleted, path.Join(dir, entry.Name())) }), err
}
