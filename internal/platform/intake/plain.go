package intake

import (
	"path"
	"slices"
	"strings"

	"grader/internal/submission"
	"grader/internal/submission/archive"
	"grader/internal/submission/junk"
)

// top returns the students' entries. It looks inside any folder or archive that only wraps them.
func (c *Class) top(t *tree) ([]*Entry, error) {
	entries, err := visible(t.root)
	if err != nil {
		return nil, err
	}
	for range maxDepth {
		work := slices.DeleteFunc(slices.Clone(entries), isStaffFile)
		if len(work) != 1 || !work[0].IsFolder() && !archive.Named(work[0].Name) {
			break
		}
		wrapper := work[0]
		if layout := recognise(entries).ID; layout != Plain && layout != Repositories {
			break
		}
		inner := &tree{root: wrapper}
		if !wrapper.IsFolder() {
			if wrapper.disk == "" || wrapper.err != nil {
				break
			}
			if inner, err = openTree(wrapper.disk); err != nil {
				break // it is reported as a student's
			}
		}
		inside, err := visible(inner.root)
		if err != nil || isOneProgram(inner.root, inside) {
			_ = inner.Close() // only read
			break
		}
		if inner.file != nil {
			c.closer, c.Strays = inner, append(c.Strays, inner.refused...)
		}
		for _, e := range entries {
			if e != wrapper {
				c.AddStray(e.Name, notASubmission)
			}
		}
		entries = inside
	}
	return entries, nil
}

// visible lists a folder without what operating systems and version control put there.
func visible(folder *Entry) ([]*Entry, error) {
	entries, err := folder.list()
	return slices.DeleteFunc(entries, func(n *Entry) bool { return junk.Generated(n.Name) || junk.Settings(n.Name) }), err
}

const notASubmission = "it is not a submission"

// isStaffFile recognises the files that staff keep beside submissions.
func isStaffFile(n *Entry) bool {
	stem, extension := splitName(strings.ToLower(n.Name))
	isDocument := stem == "readme" || stem == "license" || n.Name == "index.html"
	isData := slices.Contains([]string{".csv", ".tsv", ".xlsx", ".xls", ".ods", ".yaml", ".yml", ".json"}, extension)
	return !n.IsFolder() && (isDocument || isData)
}

// isOneProgram tells the folder of a class's only student from one that wraps a class.
func isOneProgram(folder *Entry, inside []*Entry) bool {
	if recognise(inside).ID != Plain {
		return false
	}
	work := slices.DeleteFunc(slices.Clone(inside), isStaffFile)
	if len(work) == 1 && work[0].IsFolder() {
		deeper, err := visible(work[0])
		return err != nil || holds(folder, ".git") || isOneProgram(work[0], deeper)
	}
	if len(work) <= 1 {
		return true
	}
	// A class may be kept in a repository too, but then it has more than a handful of entries.
	const handful = 8
	return len(work) <= handful && (holds(folder, ".git") || slices.ContainsFunc(work, func(n *Entry) bool {
		stem, extension := splitName(strings.ToLower(n.Name))
		return slices.Contains([]string{"main", "solution", "src", "makefile"}, stem) || extension == ".h" || extension == ".hpp"
	}))
}

// holds reports whether a folder has entries of all these names.
func holds(folder *Entry, names ...string) bool {
	if !folder.IsFolder() {
		return false
	}
	entries, _ := folder.list() // one that cannot be listed is reported when it is read
	return !slices.ContainsFunc(names, func(name string) bool {
		return !slices.ContainsFunc(entries, func(n *Entry) bool { return n.Name == name })
	})
}

// splitName splits off a file's extension. It counts .tar.gz and .py.txt as one.
func splitName(name string) (stem, extension string) {
	extension = submission.Extension(name)
	if rest := strings.TrimSuffix(name, extension); strings.EqualFold(path.Ext(rest), ".tar") {
		extension = path.Ext(rest) + extension
	}
	if extension == name {
		return name, ""
	}
	return strings.TrimSuffix(name, extension), extension
}

// ReadPlain reads a file, folder or archive a student, each named after its owner.
func (c *Class) ReadPlain(entries []*Entry) {
	for _, n := range entries {
		switch {
		case isStaffFile(n):
			c.AddStray(n.Name, notASubmission)
		case junk.Leftover(n.Name, n.IsFolder()):
			c.AddStray(n.Name, "it is hidden, or left over from an editor or a build")
		case holds(n, "results.json", "grades.csv", "report.html"):
			c.AddStray(n.Name, "it holds grades, not a submission")
		default:
			s := &Submission{ID: n.Name, Origin: n.Name}
			if n.IsFolder() {
				s.Origin += "/"
			} else {
				s.ID, _ = splitName(n.Name)
			}
			s.Add(n, n.Name)
			c.Submissions = append(c.Submissions, s)
		}
	}
	c.aliasWithoutPrefix()
}

// aliasWithoutPrefix finds the login in hw1-some-login. Both parts may hold
// hyphens, so only a start that most names share is taken off.
func (c *Class) aliasWithoutPrefix() {
	shared := map[string]int{}
	eachPrefix := func(visit func(s *Submission, prefix string)) {
		for _, s := range c.Submissions {
			for i, r := range s.ID {
				if r == '-' || r == '_' {
					visit(s, s.ID[:i+1])
				}
			}
		}
	}
	eachPrefix(func(_ *Submission, prefix string) { shared[prefix]++ })
	eachPrefix(func(s *Submission, prefix string) {
		if 2*shared[prefix] > len(c.Submissions) {
			s.Alias(s.ID[len(prefix):])
		}
	})
}
