package submission

import (
	"path"
	"slices"
	"strings"

	"grader/internal/lang/syntax"
	"grader/internal/submission/archive"
)

// InCourse finishes the clean-up for a course whose own languages have these extensions. Reading knows only the
// built-in ones, so it may have kept archives and build folders that lie beside source files. ignored names them.
func (s *Source) InCourse(extensions []string) (cleaned *Source, ignored []string, err error) {
	c := cleaner{course: extensions}
	if s.Entry != "" || !slices.ContainsFunc(s.Files, c.inCourseLanguage) {
		return s, nil, s.unopened
	}
	files := c.withoutByProducts(s.Files)
	holdsSource := map[string]bool{}
	for _, f := range files {
		if c.inCourseLanguage(f) {
			holdsSource[archiveAround(f.Path)] = true
		}
	}
	cleaned = &Source{Name: s.Name, Notes: s.Notes, Own: s.Own, Aside: slices.Clip(s.Aside)}
	for _, f := range files {
		beside := ""
		for name := f.Path; name != "."; name = path.Dir(name) {
			if archive.Named(name) && holdsSource[archiveAround(name)] {
				beside = name
			}
		}
		if beside == "" {
			cleaned.Files = append(cleaned.Files, f)
		} else {
			c.ignored, cleaned.Aside = append(c.ignored, beside), append(cleaned.Aside, f)
		}
	}
	cleaned.Files, cleaned.Folder = withoutCommonFolder(cleaned.Files)
	cleaned.Folder = path.Join(s.Folder, cleaned.Folder)
	slices.Sort(c.ignored)
	return cleaned, slices.Compact(c.ignored), nil
}

// archiveAround returns the archive that a file came out of, whose name its folder keeps, or ".".
func archiveAround(file string) string {
	folder := path.Dir(file)
	for folder != "." && !archive.Named(folder) {
		folder = path.Dir(folder)
	}
	return folder
}

func (c *cleaner) inCourseLanguage(f File) bool {
	return slices.Contains(c.course, strings.ToLower(path.Ext(f.Path)))
}

// MayBeSource reports whether a file could be in a language that is not built in.
func MayBeSource(f File) bool {
	return IsText(f.Data) && !slices.Contains([]string{"", ".txt", ".md"}, strings.ToLower(path.Ext(f.Path)))
}

// Extension is path.Ext, but takes the .java.txt that Notepad gives to Main.java as one.
func Extension(name string) string {
	last := path.Ext(name)
	rest := strings.TrimSuffix(name, last)
	if strings.EqualFold(last, ".txt") && (syntax.ByExtension(rest) != nil || path.Ext(rest) == ".sh") {
		return path.Ext(rest) + last
	}
	return last
}

// IsNotebook reports whether a file is named as a Jupyter notebook.
func IsNotebook(name string) bool { return strings.EqualFold(path.Ext(name), ".ipynb") }
