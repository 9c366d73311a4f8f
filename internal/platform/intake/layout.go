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
func (c *Class) top(t *tree) ([]*node, error) {
	entries, err := visible(t.root)
	if err != nil {
		return nil, err
	}
	for range maxDepth {
		work := slices.DeleteFunc(slices.Clone(entries), isStaffFile)
		if len(work) != 1 || !work[0].isFolder() && !archive.Named(work[0].name) {
			break
		}
		wrapper := work[0]
		if layout := recognise(entries); layout != Plain && layout != Repositories {
			break
		}
		inner := &tree{root: wrapper}
		if !wrapper.isFolder() {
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
				c.stray(e.name, notASubmission)
			}
		}
		entries = inside
	}
	return entries, nil
}

// visible lists a folder without what operating systems and version control put there.
func visible(folder *node) ([]*node, error) {
	entries, err := folder.list()
	return slices.DeleteFunc(entries, func(n *node) bool { return junk.Generated(n.name) || junk.Settings(n.name) }), err
}

const notASubmission = "it is not a submission"

// isStaffFile recognises the files that staff keep beside submissions.
func isStaffFile(n *node) bool {
	stem, extension := splitName(strings.ToLower(n.name))
	return !n.isFolder() && (stem == "readme" || stem == "license" || n.name == "index.html" ||
		slices.Contains([]string{".csv", ".tsv", ".xlsx", ".xls", ".ods", ".yaml", ".yml", ".json"}, extension))
}

// isOneProgram tells the folder of a class's only student from one that wraps a class.
func isOneProgram(folder *node, inside []*node) bool {
	if layout := recognise(inside); layout != Plain {
		return false
	}
	work := slices.DeleteFunc(slices.Clone(inside), isStaffFile)
	if len(work) == 1 && work[0].isFolder() {
		deeper, err := visible(work[0])
		return err != nil || holds(folder, ".git") || isOneProgram(work[0], deeper)
	}
	if len(work) <= 1 {
		return true
	}
	// A class may be kept in a repository too, but then it has more than a handful of entries.
	const handful = 8
	return len(work) <= handful && (holds(folder, ".git") || slices.ContainsFunc(work, func(n *node) bool {
		stem, extension := splitName(strings.ToLower(n.name))
		return slices.Contains([]string{"main", "solution", "src", "makefile"}, stem) || extension == ".h" || extension == ".hpp"
	}))
}

// holds reports whether a folder has entries of all these names.
func holds(folder *node, names ...string) bool {
	if !folder.isFolder() {
		return false
	}
	entries, _ := folder.list() // one that cannot be listed is reported when it is read
	return !slices.ContainsFunc(names, func(name string) bool {
		return !slices.ContainsFunc(entries, func(n *node) bool { return n.name == name })
	})
}

// recognise names the layout that at least half of the entries follow.
func recognise(entries []*node) string {
	votes, voters := map[string]int{}, 0
	for _, n := range entries {
		if isMetadata(n) {
			return Gradescope
		}
		if !isStaffFile(n) {
			votes[layoutOf(n)]++
			voters++
		}
	}
	for _, layout := range []string{Moodle, Brightspace, Blackboard, Autolab, Canvas, Repositories} {
		if votes[layout] > 0 && 2*votes[layout] >= voters && (layout != Canvas || isLikelyCanvas(entries)) {
			return layout
		}
	}
	return Plain
}

func layoutOf(n *node) string {
	if _, ok := parseMoodle(n.name); ok {
		return Moodle
	}
	if _, ok := parseBrightspace(n.name); ok {
		return Brightspace
	}
	if holds(n, ".git") {
		return Repositories
	}
	if n.isFolder() {
		return Plain
	}
	if _, ok := parseBlackboard(n.name); ok {
		return Blackboard
	}
	if name, ok := parseCanvas(n.name); ok && !strings.Contains(name.name, "@") {
		return Canvas
	}
	if _, ok := parseAutolab(n.name); ok {
		return Autolab
	}
	return Plain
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

// readPlain reads a file, folder or archive a student, each named after its owner.
func (c *Class) readPlain(entries []*node) {
	for _, n := range entries {
		switch {
		case isStaffFile(n):
			c.stray(n.name, notASubmission)
		case junk.Leftover(n.name, n.isFolder()):
			c.stray(n.name, "it is hidden, or left over from an editor or a build")
		case holds(n, "results.json", "grades.csv", "report.html"):
			c.stray(n.name, "it holds grades, not a submission")
		default:
			s := &Submission{ID: n.name, source: n.name}
			if n.isFolder() {
				s.source += "/"
			} else {
				s.ID, _ = splitName(n.name)
			}
			s.add(n, n.name)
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
			s.alias(s.ID[len(prefix):])
		}
	})
}
