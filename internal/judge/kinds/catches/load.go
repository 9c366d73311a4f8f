package catches

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"grader/internal/base/fspath"
	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/base/yamlfile"
	"grader/internal/judge/jury"
	"grader/internal/judge/unittest"
	"grader/internal/submission"
	"grader/internal/submission/junk"
	"grader/problems"
)

type reader struct{ *problems.Loader }

// Finish names the visible cases after their files. A hidden one is numbered, as that name says what is wrong.
func (l reader) Finish() {
	for _, g := range l.Problem.Groups {
		for i := range g.Cases {
			c := &g.Cases[i]
			if !Kind.Owns(c) || g.Hidden {
				continue
			}
			own := testOf(c.Own)
			own.Entry.public = l.Problem.Public
			if c.Name == "" {
				l.TryName(c, own.Entry.prefix+fspath.Stem(own.wrong().path))
			}
		}
	}
}

// Read returns a case for each wrong solution.
func (l reader) Read(e problems.Entry) (cases []problems.Case) {
	e.Refuse("%s cannot go with catches, which runs the student's tests",
		"answer", "answer_file", "validator_args", "checker_args", "args", "command", "writes", "exit", "stderr", "compare", "prompts", "memcheck")
	at, own := e.Keys.Get(name), &entry{Framework: e.Keys.Get("framework").Choice(unittest.Names()...)}
	own.prefix = strings.TrimPrefix(e.Case.Name+"-", "-")
	right := cmp.Or(l.Problem.Reference, &problems.Program{}).Path
	if against := e.Keys.Get("against"); against.Present() {
		right = l.Path(against)
	} else if right == "" {
		at.Fail("add reference: with its file or folder", "catches needs a right solution, on which the tests must pass")
	}
	if l.Problem.Interactor != nil {
		at.Fail("remove one", "a problem with an interactor cannot have catches")
	}
	var err error
	if own.right, err = l.solution(right); err != nil {
		if right != "" {
			at.Fail("", "%v", err)
		}
		return nil
	}
	if own.settings, err = l.settings(); err != nil {
		at.Fail("", "%v", err)
	}
	own.Content = []string{jury.FilesKey(own.settings), jury.FilesKey(own.right.source.Files)}
	paths, stated := l.wrongPaths(at)
	for _, file := range paths {
		wrong, err := l.solution(file)
		if err == nil {
			wrong.source, err = laidOver(own.right.source, wrong.source)
		}
		if err != nil {
			at.Fail("", "the wrong solution %s: %v", yamlfile.Quote(file), err)
			continue
		}
		c := e.Case
		c.Name, c.Match, c.IgnorePrompts, c.Compare, c.Memcheck = stated[file], problems.Match{Kind: problems.Any}, false, nil, ""
		c.Own = problems.Own{Kind: name, Data: test{own, len(own.wrong)}}
		own.wrong, own.Content, cases = append(own.wrong, wrong), append(own.Content, jury.FilesKey(wrong.source.Files)), append(cases, c)
	}
	return cases
}

func (l reader) settings() (files []submission.File, err error) {
	entries, err := fs.ReadDir(l.Problem.FS, ".")
	for _, entry := range entries {
		if f := (submission.File{Path: entry.Name()}); err == nil && !entry.IsDir() && isSettings(f) {
			f.Data, err = fs.ReadFile(l.Problem.FS, f.Path)
			files = append(files, f)
		}
	}
	return files, err
}

// wrongPaths reads paths and globs, or a mapping from each path to its case's name.
func (l reader) wrongPaths(v yamlfile.Value) (paths []string, names map[string]string) {
	names = map[string]string{}
	if v.IsMap() {
		for _, item := range v.Entries() {
			file := path.Clean(item.Name)
			paths, names[file] = append(paths, file), l.Name(item)
		}
	} else {
		for _, item := range v.OneOrMore() {
			found := l.matches(item)
			paths = append(paths, lists.Filter(found, func(file string) bool { return !slices.Contains(paths, file) })...)
		}
	}
	if len(paths) == 0 && !l.Errors.Any() {
		v.Fail(`write catches: "wrong/*.py"`, "catches lists no wrong solution")
	}
	return paths, names
}

func (l reader) matches(v yamlfile.Value) []string {
	pattern := l.Path(v)
	if pattern == "" {
		return nil
	} else if l.Has(pattern) {
		return []string{pattern}
	}
	found, err := doublestar.Glob(l.Problem.FS, pattern, doublestar.WithNoFollow())
	found = slices.DeleteFunc(found, func(file string) bool { return junk.Hidden(file) || unittest.HasPart(file, "__pycache__") })
	if err != nil {
		v.Fail("close every [ and {", "catches is not a valid pattern: %s", yamlfile.Quote(pattern))
	} else if len(found) == 0 {
		v.Fail("the pattern starts from the folder of this file", "catches matches nothing: %s", yamlfile.Quote(pattern))
	}
	l.SortPaths(found)
	return found
}

func (l reader) solution(file string) (s solution, err error) {
	if !fs.ValidPath(file) || file == "." {
		return s, fmt.Errorf("%s is no file or folder within the problem", yamlfile.Quote(file))
	}
	opened := &recorder{FS: l.Problem.FS}
	if s.source, err = submission.ReadProgram(opened, file); err != nil {
		return s, err
	}
	for i, f := range s.source.Files {
		if submission.IsText(f.Data) {
			s.source.Files[i].Data, _ = submission.RepairText(f.Data)
		}
	}
	s.path, s.stored = file, opened.files
	return s, nil
}

// recorder notes the files that are read, since a program's file brings along those that it imports.
type recorder struct {
	fs.FS
	files []string
}

func (r *recorder) Open(name string) (fs.File, error) {
	if info, err := fs.Stat(r.FS, name); err == nil && !info.IsDir() && !slices.Contains(r.files, name) {
		r.files = append(r.files, name)
	}
	return r.FS.Open(name)
}

// laidOver returns the right solution, with the wrong one's files in the places of those that they are versions of.
func laidOver(right, wrong *submission.Source) (*submission.Source, error) {
	changed := *right
	changed.Files = slices.Clone(right.Files)
	for _, f := range wrong.Files {
		alike := func(own submission.File) bool { return path.Ext(own.Path) == path.Ext(f.Path) && !isTestName(own.Path) }
		var places []submission.File
		for _, fits := range []func(own submission.File) bool{
			func(own submission.File) bool { return own.Path == f.Path },
			func(own submission.File) bool { return path.Base(own.Path) == path.Base(f.Path) },
			func(own submission.File) bool { return alike(own) && own.Path == right.Entry },
			alike,
		} {
			if len(places) == 0 {
				places = lists.Filter(right.Files, fits)
			}
		}
		if len(places) != 1 {
			return nil, fmt.Errorf("nothing tells which of the right solution's files (%s) %s replaces; put it in a folder, under that file's name",
				text.List(lists.Map(right.Files, func(f submission.File) string { return f.Path })), text.OneLine(f.Path))
		}
		changed.Files[slices.IndexFunc(right.Files, func(own submission.File) bool { return own.Path == places[0].Path })].Data = f.Data
	}
	if jury.FilesKey(changed.Files) == jury.FilesKey(right.Files) {
		return nil, fmt.Errorf("it is the same as the right one, %s", text.OneLine(right.Name))
	}
	return &changed, nil
}
