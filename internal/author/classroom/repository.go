package classroom

import (
	"cmp"
	"debug/elf"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/judge/unittest"
	"grader/internal/submission/junk"
	"grader/problems"
)

const (
	usualListing  = ".github/classroom/autograding.json"
	usualWorkflow = ".github/workflows/classroom.yml"
	fiftyListing  = "tests.json"

	mostFiles   = 10_000
	starterCopy = "_starter" // in the stage only
)

// Takes reports whether a user named a teacher's repository, or a file that lists its tests.
func Takes(arg string) bool {
	if !fspath.IsFolder(arg) {
		if _, file := split(arg); file == usualListing || isWorkflow(file) {
			return true
		}
		if !strings.EqualFold(filepath.Ext(arg), ".json") {
			return false
		}
		data, _ := os.ReadFile(arg) // a problem may be written in JSON too, and its loader reports a bad file
		_, err := parseListing(data, arg)
		return err == nil || slices.Contains([]string{fiftyListing, path.Base(usualListing)}, strings.ToLower(filepath.Base(arg)))
	}
	r := repository{FS: os.DirFS(arg)}
	if r.has("problem.yaml") || r.has("problem.yml") || r.has("assignment.yaml") {
		return false
	}
	if r.has(usualListing) || r.workflow() != "" || r.has(fiftyListing) {
		return true
	}
	if p, err := problems.Open(arg); err == nil {
		return p.Close() != nil
	}
	return r.survey() == nil && len(r.suite()) > 0
}

func isWorkflow(file string) bool {
	return path.Dir(file) == path.Dir(usualWorkflow) || path.Base(file) == path.Base(usualWorkflow)
}

// split finds the repository of a file that lists tests.
func split(arg string) (top, file string) {
	if fspath.IsFolder(arg) {
		return arg, ""
	}
	top, file = filepath.Dir(arg), filepath.Base(arg)
	if absolute, _ := filepath.Abs(top); filepath.Base(filepath.Dir(absolute)) == ".github" {
		return filepath.Join(top, "..", ".."), path.Join(".github", filepath.Base(absolute), file)
	}
	return top, file
}

// repository is a teacher's files.
type repository struct {
	fs.FS
	files    []string // but for the solution, and what tools leave behind
	hidden   []string // those in a folder that a command names, and that only the teacher's copy has
	solution string   // a folder, or ""
	starter  string   // the folder that students get
	answers  []string // the solution's files

	frameworks map[string]string // by file, as each of many commands may ask about all
}

func (r *repository) has(file string) bool {
	info, err := fs.Stat(r, file)
	return err == nil && info.Mode().IsRegular()
}

// workflow names Classroom's, in either spelling, or is empty.
func (r *repository) workflow() string {
	for _, file := range []string{usualWorkflow, withoutExtension(usualWorkflow) + ".yaml"} {
		if r.has(file) {
			return file
		}
	}
	return ""
}

// text is empty for a file that is not there.
func (r *repository) text(file string) string {
	return string(unittest.Project{FS: r}.Read(file).Data)
}

func (r *repository) survey() error {
	err := fs.WalkDir(r, ".", func(file string, entry fs.DirEntry, err error) error {
		isEnvironment := func(mark string) bool { return r.has(path.Join(file, mark)) }
		switch {
		case err != nil || file == ".":
			return err
		case entry.IsDir() && (junk.Leftover(file, true) || slices.ContainsFunc(junk.EnvironmentMarks, isEnvironment)):
			return fs.SkipDir
		case len(r.files) == mostFiles:
			return fmt.Errorf("the repository has more than %d files; move the assignment to a folder of its own", mostFiles)
		case !junk.Generated(entry.Name()) && r.has(file):
			r.files = append(r.files, file)
		}
		return nil
	})
	r.findSolution()
	return err
}

func (r *repository) withHidden() []string { return slices.Concat(r.files, r.hidden) }

var namedFolder = text.Pattern(`(?:^|[\s"'=])(?:\./)?(\.?\w[\w.-]*)/`)

// addHidden takes the folders that a line or its Makefile names and a submission loses, but for environments and Git's own.
func (r *repository) addHidden(line string) {
	if slices.Contains(strings.Fields(line), "make") {
		line = strings.Join(append(lists.Map(makefiles, r.text), line), "\n")
	}
	for _, found := range namedFolder().FindAllStringSubmatch(line, -1) {
		top := found[1]
		isEnvironment := slices.ContainsFunc(junk.EnvironmentMarks, func(mark string) bool { return r.has(path.Join(top, mark)) })
		folder, err := fs.Sub(r, top)
		if err != nil || !junk.Leftover(top, true) || top == ".git" || top == "node_modules" || isEnvironment {
			continue
		}
		for _, name := range (unittest.Project{FS: folder}).Below(".") {
			file := path.Join(top, name)
			mayBeBuilt := !junk.Hidden(top) && strings.HasPrefix(r.text(file), elf.ELFMAG) // it would pass for the student's program
			if !mayBeBuilt && !slices.Contains(r.hidden, file) {
				r.hidden = append(r.hidden, file)
			}
		}
	}
}

var (
	solutionFolder = text.Pattern(`(?i)^(.*/)?(sol|soln|solutions?|reference|(model|reference|sample)[_-]?solution)/`)
	starterFolder  = text.Pattern(`(?i)^(starter([_-]?code)?|skeleton|handout)/`)
)

// findSolution takes a folder for the solution only if it has another version of the starter code, as students may work in one so named.
func (r *repository) findSolution() {
	r.starter = "."
	work := lists.Filter(r.files, func(file string) bool { return isCode(file) && !isTest(file) })
	for _, file := range work {
		folder := solutionFolder().FindString(file)
		twin := slices.IndexFunc(work, func(other string) bool {
			return folder != "" && path.Base(other) == path.Base(file) && !solutionFolder().MatchString(other)
		})
		if twin >= 0 {
			r.solution, r.starter = path.Clean(folder), path.Clean(starterFolder().FindString(work[twin]))
			r.answers = lists.Filter(r.files, func(file string) bool { return fspath.Within(file, r.solution) })
			r.files = slices.DeleteFunc(r.files, func(file string) bool { return fspath.Within(file, r.solution) })
			return
		}
	}
}

func isCode(file string) bool { return languageOf(file) != nil }

// isTest reports whether a file's name or folder shows that it belongs to the tests.
func isTest(file string) bool {
	return testFile().MatchString(withoutExtension(file)) || unittest.Layout{}.InTestFolder(file) || strings.Contains(file, "__tests__/")
}

// framework names the one that a file is written for, or "".
func (r *repository) framework(file string) string {
	if name, known := r.frameworks[file]; known {
		return name
	} else if r.frameworks == nil {
		r.frameworks = map[string]string{}
	}
	project := unittest.Project{FS: r}
	f := project.Read(file)
	r.frameworks[file] = cmp.Or(unittest.Claimed(project, f), unittest.Detect(f, nil).Name)
	return r.frameworks[file]
}

// suite lists the files that may hold unit tests.
func (r *repository) suite() []string {
	return lists.Filter(r.files, func(file string) bool {
		return isTest(file) && isCode(file) && r.framework(file) != ""
	})
}

// commonLanguage is that of most of some files. A script of the shell or of SQL counts only where there is nothing else.
func commonLanguage(files []string) (id string) {
	counts := map[string]int{}
	for _, file := range files {
		if l := languageOf(file); l != nil {
			if counts[l.ID]++; path.Ext(file) != shellScript && path.Ext(file) != ".sql" {
				counts[l.ID] += mostFiles
			}
			if counts[l.ID] > counts[id] {
				id = l.ID
			}
		}
	}
	return id
}

// copyTo writes files into a folder, without the folder that they start from. Some may get another text.
func (r *repository) copyTo(dir, from string, files []string, rewritten map[string]string) error {
	for _, file := range files {
		data, err := fs.ReadFile(r, file)
		if err != nil {
			return err
		}
		if other, ok := rewritten[file]; ok {
			data = []byte(other)
		}
		mode := fs.FileMode(0o666)
		if info, err := fs.Stat(r, file); err == nil {
			mode |= info.Mode() & 0o111
		}
		target := filepath.Join(dir, filepath.FromSlash(strings.TrimPrefix(file, from+"/")))
		if err := cmp.Or(os.MkdirAll(filepath.Dir(target), 0o777), os.WriteFile(target, data, mode)); err != nil {
			return err
		}
	}
	return nil
}

// starterFiles are those that students get.
func (r *repository) starterFiles() []string {
	return lists.Filter(r.files, func(file string) bool { return r.starter == "." || fspath.Within(file, r.starter) })
}
