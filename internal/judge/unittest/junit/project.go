package junit

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/judge/unittest"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

var inProject = text.Pattern(`^(.*/)?src/\w+/java/`)

// projectOf returns the folder of the Maven or Gradle project that a source lies in, with a final slash unless it is empty.
func projectOf(file string) (folder string, found bool) {
	m := inProject().FindStringSubmatch(file)
	if m == nil {
		return "", false
	}
	return m[1], true
}

// provides lists the files of a project that its tests use, from any package. Those outside the tests' own folders
// may be the students' work, so one is listed only if the solutions show that it is not: they use it, and none has it.
func provides(p unittest.Project, files []submission.File) (provided []string) {
	tests := files[0].Path
	project, found := projectOf(tests)
	if !found {
		return nil
	}
	var solved []string
	for _, solution := range p.Solutions {
		solved = append(solved, p.Below(solution)...)
	}
	solvedInPlace := slices.ContainsFunc(solved, func(name string) bool { return fspath.Within(name, project+"src/main") })
	names := lists.Map(solved, path.Base)
	offers := func(name string) bool {
		forTests := strings.HasPrefix(name, project+"src/test") || strings.HasPrefix(name, path.Dir(tests)+"/") && isAmongTests(name)
		mayBeWork := len(solved) == 0 || slices.Contains(names, path.Base(name)) || solvedInPlace && fspath.Within(name, project+"src")
		info, err := fs.Stat(p, name)
		return (forTests || !mayBeWork) && err == nil && info.Size() <= unittest.LargestFile && p.Offers(name, tests)
	}
	left := lists.Filter(p.Below(project+"src"), func(name string) bool {
		return !slices.ContainsFunc(files, func(f submission.File) bool { return f.Path == name })
	})
	users := slices.Clone(files)
	for _, name := range solved {
		if path.Ext(name) == ".java" && !isAmongTests(name) {
			users = append(users, p.Read(name))
		}
	}
	for i := 0; i < len(users); i++ {
		if path.Ext(users[i].Path) != ".java" {
			continue
		}
		u := usesOf(users[i])
		used := lists.Filter(left, u.uses)
		for _, literal := range u.literals { // tests run in the project's folder
			top, _, _ := strings.Cut(path.Clean(literal), "/")
			if !slices.Contains([]string{"src", "target", "build", "out"}, top) && syntax.ByExtension(literal) == nil {
				used = append(used, path.Join(project, literal))
			}
		}
		for _, name := range used {
			isNew := !slices.Contains(provided, name)
			if isNew && offers(name) {
				provided, users = append(provided, name), append(users, p.Read(name))
			}
		}
	}
	return provided
}

func isAmongTests(file string) bool { return unittest.Layout{}.InTestFolder(file) }

// source is what one Java file names.
type source struct {
	syntax.Outline
	literals []string
}

func usesOf(f submission.File) source {
	s := source{Outline: outline(string(f.Data))}
	for _, t := range unittest.Tokenize("java", string(f.Data)) {
		if t.Kind == syntax.Literal {
			s.literals = append(s.literals, t.Unquoted())
		}
	}
	return s
}

// uses reports whether the code names a class that it can see, or a resource: whole, by its folder, or by the start of its name.
func (s source) uses(file string) bool {
	folder := path.Dir(file)
	if root := inProject().FindString(file); path.Ext(file) == ".java" {
		inPackage := strings.ReplaceAll(strings.TrimPrefix(folder+"/", root), "/", ".")
		visible := strings.TrimSuffix(inPackage, ".") == s.Package || s.Mentions[path.Base(folder)]
		return root != "" && visible && s.Mentions[fspath.Stem(file)]
	}
	const shortest = 3
	return strings.Contains(file, "/resources/") && slices.ContainsFunc(s.literals, func(literal string) bool {
		last := path.Base(literal)
		return last == path.Base(folder) || len(last) >= shortest && strings.HasPrefix(path.Base(file), last)
	})
}

// arrangeProject also gives the tests their data where Maven and Gradle run them: in the project's folder.
func arrangeProject(s *unittest.Suite, h *submission.Harnessed, files []submission.File) []string {
	if project, found := projectOf(s.File.Path); found {
		for _, f := range s.Support {
			h.Given = append(h.Given, submission.File{Path: strings.TrimPrefix(f.Path, project), Data: f.Data})
		}
	}
	return arrangeJava(s, h, files)
}

// withoutOtherProjects drops a class that the tests' own project has too, as in a repository with a project for each week.
func withoutOtherProjects(s *unittest.Suite, files []submission.File) []submission.File {
	home, found := projectOf(s.File.Path)
	if !found {
		return files
	}
	isHome := func(file string) bool {
		project, found := projectOf(file)
		// A submission may have a folder more around it, or one less.
		isAlike := project != "" && (strings.HasSuffix(project, "/"+home) || strings.HasSuffix(home, "/"+project))
		return found && (project == home || isAlike && home != "")
	}
	class := func(file string) string { return inProject().ReplaceAllString(file, "") }
	own := map[string]bool{}
	for _, f := range files {
		own[class(f.Path)] = own[class(f.Path)] || isHome(f.Path)
	}
	return lists.Filter(files, func(f submission.File) bool { return isHome(f.Path) || !own[class(f.Path)] })
}

// configuresJUnit reports a resource through which a submission could change how the tests run.
func configuresJUnit(file string) bool {
	return path.Base(file) == "junit-platform.properties" || strings.Contains(file, "META-INF/services/org.junit.")
}
