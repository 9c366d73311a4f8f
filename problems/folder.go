package problems

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"grader/internal/base/fspath"
	"grader/internal/base/lists"
	"grader/internal/base/suggest"
	"grader/internal/base/text"
	"grader/internal/base/yamlfile"
	"grader/internal/submission/junk"
)

// mostHints bounds the folder listings that are read to suggest a file name.
const mostHints = 50

// folder is a problem's files, and what is found wrong while they are loaded.
type folder struct {
	fsys  fs.FS
	name  string // the problem's, unless it states one
	shown string // the path that messages put before a file's
	lists map[string]List

	errs     yamlfile.Errors
	warnings []string
	hints    int
}

func (f *folder) show(file string) string { return path.Join(f.shown, file) }

func (f *folder) fail(file, hint, format string, args ...any) {
	f.errs.Add(yamlfile.Error{File: f.show(file), Msg: fmt.Sprintf(format, args...), Hint: hint})
}

func (f *folder) warn(format string, args ...any) {
	if warning := text.OneLine(fmt.Sprintf(format, args...)); !slices.Contains(f.warnings, warning) {
		f.warnings = append(f.warnings, warning)
	}
}

func (f *folder) finish(p *Problem) (*Problem, error) {
	if err := f.errs.Err(); err != nil {
		return nil, err
	}
	p.Name, p.Warnings = text.OneLine(p.Name), f.warnings
	p.Title = cmp.Or(strings.Join(strings.Fields(p.Title), " "), p.Name)
	// A title may hold the invisible joiners that emoji and some scripts need, though a name may not.
	isControl := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }
	if !utf8.ValidString(p.Title) || strings.ContainsFunc(p.Title, isControl) {
		p.Title = text.OneLine(p.Title)
	}
	return p, nil
}

// has reports whether there is an entry at file, even a broken link.
func (f *folder) has(file string) bool {
	_, err := fs.Lstat(f.fsys, file)
	return !errors.Is(err, fs.ErrNotExist)
}

func (f *folder) isDir(file string) bool {
	info, err := fs.Stat(f.fsys, file)
	return err == nil && info.IsDir()
}

// list returns the paths in dir, in lexicographic order and without junk. A missing folder is empty.
func (f *folder) list(dir string) []string {
	entries, err := fs.ReadDir(f.fsys, dir)
	if err != nil && f.has(dir) {
		f.fail(dir, "", "%s", yamlfile.Cause(err))
	}
	var files []string
	for _, entry := range entries {
		if !junk.Hidden(entry.Name()) {
			files = append(files, path.Join(dir, entry.Name()))
		}
	}
	return files
}

// kind is what a path must lead to.
type kind int

const (
	aFile kind = iota
	aFolder
	aProgram // either
)

// fault says what keeps file from being of a kind, or returns "".
func (f *folder) fault(file string, want kind) string {
	info, err := fs.Stat(f.fsys, file)
	switch {
	case errors.Is(err, fs.ErrNotExist) && f.has(file):
		return "is a link to something that does not exist"
	case err != nil:
		return yamlfile.Cause(err)
	case info.IsDir() && want == aFile:
		return "is a folder, not a file"
	case info.IsDir():
		return f.faultWithin(file)
	case want == aFolder:
		return "is not a folder"
	case !info.Mode().IsRegular():
		return "is not a regular file"
	}
	return ""
}

func (f *folder) faultWithin(dir string) string {
	err := fspath.EachFile(f.fsys, dir, junk.Hidden, func(string) error { return nil })
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Sprintf("holds %s, which %s", yamlfile.Quote(failure.Path), yamlfile.Cause(err))
	} else if err != nil {
		return err.Error()
	}
	return ""
}

// require records a fault unless file is of a kind.
func (f *folder) require(file string, want kind) {
	if fault := f.fault(file, want); fault != "" {
		f.fail(file, "", "%s", fault)
	}
}

// check is require for a file that v names.
func (f *folder) check(v yamlfile.Value, file string, want kind) {
	fault := f.fault(file, want)
	if fault == "" {
		return
	}
	hint := ""
	f.hints++
	if f.hints <= mostHints && !f.has(file) {
		hint = cmp.Or(f.similar(file), "paths start from the folder of this file")
	}
	v.Fail(hint, "%s: %s %s", v.Name, yamlfile.Quote(file), fault)
}

func (f *folder) similar(file string) string {
	dir, base := path.Split(file)
	entries, _ := fs.ReadDir(f.fsys, path.Clean(dir)) // no folder, no hint
	names := lists.Map(entries, fs.DirEntry.Name)
	return strings.Replace(suggest.Hint(base, names), `"`, `"`+dir, 1)
}

// path reads the path of something that must exist in the folder. It is empty when v is absent.
func (f *folder) path(v yamlfile.Value, want kind) string {
	file := localPath(v)
	if file != "" {
		f.check(v, file, want)
	}
	return file
}

func localPath(v yamlfile.Value) string {
	s, ok := v.Text()
	if !ok {
		return ""
	}
	switch file := path.Clean(s); {
	case strings.Contains(s, `\`):
		v.Fail("part folders with /", "%s: %s holds a backslash", v.Name, yamlfile.Quote(s))
	case file == ".":
		v.Fail("name something inside the problem's folder", "%s names no file", v.Name)
	case !fs.ValidPath(file):
		v.Fail("copy it into the folder, and give its path from there", "%s: %s is outside the problem's folder", v.Name, yamlfile.Quote(s))
	default:
		return file
	}
	return ""
}

var answerExtensions = []string{".ans", ".out", ".ANS", ".OUT"}

func isAnswerFile(file string) bool { return slices.Contains(answerExtensions, path.Ext(file)) }

// answerBeside returns the answer file of an input, or "".
func (f *folder) answerBeside(input string) string {
	for _, extension := range answerExtensions {
		if file := strings.TrimSuffix(input, path.Ext(input)) + extension; f.has(file) {
			return file
		}
	}
	return ""
}

// compareNumerically orders paths as people do: 2.in before 10.in, and a.in before a-1.in.
func compareNumerically(a, b string) int {
	x, y := strings.TrimSuffix(a, path.Ext(a)), strings.TrimSuffix(b, path.Ext(b))
	for x != "" && y != "" {
		restX, restY := strings.TrimLeft(x, "0123456789"), strings.TrimLeft(y, "0123456789")
		order := cmp.Compare(x[0], y[0])
		if restX == x || restY == y {
			restX, restY = x[1:], y[1:]
		} else {
			m, n := strings.TrimLeft(x[:len(x)-len(restX)], "0"), strings.TrimLeft(y[:len(y)-len(restY)], "0")
			order = cmp.Or(cmp.Compare(len(m), len(n)), cmp.Compare(m, n))
		}
		if order != 0 {
			return order
		}
		x, y = restX, restY
	}
	return cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(a, b))
}
