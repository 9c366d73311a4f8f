package problems

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"grader/internal/base/linkfs"
	"grader/internal/base/lists"
	"grader/internal/base/suggest"
	"grader/internal/base/yamlfile"
)

//go:embed all:maze-path all:two-cart
var bundled embed.FS

// Bundled returns the names of the problems that are built in.
func Bundled() []string {
	entries, _ := bundled.ReadDir(".") // the root of an embed.FS always reads
	return lists.Map(entries, fs.DirEntry.Name)
}

const whatIsAProblem = "a problem is a folder with a problem.yaml or with NAME.in and NAME.ans files, " +
	"a YAML file, a Kattis package, or a bundled name"

// notAProblemError is a path that holds no kind of problem, as opposed to a broken one.
type notAProblemError struct{ error }

func notAProblem(arg, msg, hint string) error {
	return notAProblemError{&yamlfile.Error{File: arg, Msg: msg, Hint: hint}}
}

// Open loads a problem as a user names it: a folder, a YAML file, a .zip or .kpp archive, or a
// bundled name. A problem on disk wins over a bundled one. The caller must Close the problem.
func Open(arg string) (*Problem, error) {
	p, err := openPath(arg)
	if slices.Contains(Bundled(), arg) {
		// A student's folder or executable may well be named after the problem.
		if _, ok := errors.AsType[notAProblemError](err); ok {
			return Load(bundled, arg+"/"+specFile)
		}
		if err == nil && p.Spec == "" {
			p.Warnings = append(p.Warnings, fmt.Sprintf("the cases are those in the folder ./%s, not the bundled problem's", arg))
		}
	}
	return p, err
}

func openPath(arg string) (*Problem, error) {
	if arg == "" {
		return nil, errors.New("the problem's name is empty")
	}
	info, err := os.Stat(arg)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, notAProblem(arg, "no such problem", missingHint(arg))
	} else if err != nil {
		return nil, &yamlfile.Error{File: arg, Msg: yamlfile.Cause(err)}
	}
	absolute, err := filepath.Abs(arg)
	if err != nil {
		return nil, err
	}
	switch extension := strings.ToLower(filepath.Ext(arg)); {
	case info.IsDir():
		return openFolder(absolute, arg, (*folder).load)
	case (extension == ".zip" || extension == ".kpp") && info.Mode().IsRegular():
		return openArchive(absolute, arg)
	case extension == ".yaml" || extension == ".yml" || extension == ".json":
		return openFolder(filepath.Dir(absolute), filepath.Dir(arg), func(f *folder) (*Problem, error) {
			return f.loadSpec(filepath.Base(arg))
		})
	}
	if name := foreignName(filepath.Base(arg)); name != "" {
		return nil, foreignProblem(arg, name, filepath.Base(arg))
	}
	return nil, notAProblem(arg, "this file is not a problem", whatIsAProblem+"; it comes before the submission")
}

func missingHint(arg string) string {
	dir, base := filepath.Split(filepath.Clean(arg))
	names := Bundled()
	if dir != "" {
		names = nil
	}
	entries, _ := os.ReadDir(cmp.Or(dir, ".")) // no folder, no names
	for _, entry := range entries {
		if entry.IsDir() || slices.Contains([]string{".yaml", ".yml", ".zip", ".kpp"}, filepath.Ext(entry.Name())) {
			names = append(names, entry.Name())
		}
	}
	return cmp.Or(strings.Replace(suggest.Hint(base, names), `"`, `"`+dir, 1),
		fmt.Sprintf("%s (%s)", whatIsAProblem, strings.Join(Bundled(), ", ")))
}

// openFolder confines all reading to dir, and to what its links share with the same repository.
func openFolder(dir, shown string, load func(*folder) (*Problem, error)) (*Problem, error) {
	root, err := linkfs.Open(dir)
	if err != nil {
		return nil, &yamlfile.Error{File: shown, Msg: yamlfile.Cause(err)}
	}
	p, err := load(&folder{fsys: root, name: filepath.Base(dir), shown: filepath.ToSlash(shown)})
	if err != nil {
		_ = root.Close()
		return nil, err
	}
	p.Path, p.closer = dir, root
	return p, nil
}

// load reads whichever kind of problem the folder holds.
func (f *folder) load() (*Problem, error) {
	for _, file := range []string{specFile, "problem.yml"} {
		if f.has(file) {
			if file == specFile && f.has("problem.yml") {
				f.warn("problem.yml is not read, as there is a %s", specFile)
			}
			return f.loadSpec(file)
		}
	}
	files := f.list(".")
	// Judging by the plain files alone would silently drop the limits and points in a misnamed file.
	for _, file := range files {
		if lower := strings.ToLower(file); strings.HasPrefix(lower, "problem.y") {
			return nil, &yamlfile.Error{File: f.shown, Msg: "has no problem.yaml", Hint: "rename " + file + " to problem.yaml"}
		}
	}
	if f.hasKattisData() {
		f.warn("there is no problem.yaml, so the defaults of a legacy Kattis package apply")
		return f.loadKattis(yamlfile.Value{})
	}
	name, mark := f.foreignFormat()
	if plain := f.plainFiles(); plain != nil && (name == "" || f.holdsCases(path.Dir(plain[0]))) {
		return f.loadPlain(plain)
	}
	if f.errs.Any() {
		return nil, f.errs.Err()
	}
	if name != "" {
		return nil, foreignProblem(f.shown, name, mark)
	}
	hint := whatIsAProblem
	if i := slices.IndexFunc(files, func(dir string) bool { return f.isDir(dir) && f.has(dir+"/"+specFile) }); i >= 0 {
		hint = fmt.Sprintf("did you mean %q?", f.show(files[i]))
	}
	return nil, notAProblem(f.shown, "this folder has no problem.yaml and no .in files", hint)
}
