package intake

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"grader/internal/base/text"
)

func (c *Class) readCanvas(entries []*node, patterns []string) {
	students := map[string]*Submission{}
	typed := map[*Submission]string{}
	parsed := canvasNames(entries)
	for _, n := range entries {
		name, ok := parsed[n]
		if !ok {
			c.addMisnamed(n, "Canvas", "name_123_456_file")
			continue
		}
		// Two names with one number stay apart, to be reported as two entries for one student.
		key := name.user + "/" + name.name
		s := students[key]
		if s == nil {
			s = &Submission{ID: name.user, Name: name.name, source: n.name}
			students[key] = s
			c.Submissions = append(c.Submissions, s)
		}
		s.Late = s.Late || name.late
		if name.entry != "" {
			typed[s] = name.entry
			continue
		}
		if s.ReturnAs == "" || opensAsText(name.file) && !slices.ContainsFunc(s.files, func(f file) bool { return opensAsText(f.path) }) {
			s.ReturnAs = name.returnAs()
		}
		s.add(n, name.file)
	}
	names := newRenames(c.Submissions, patterns)
	for _, s := range c.Submissions {
		if entry := typed[s]; entry != "" {
			s.typedIn(entry+" entry", s.source)
		}
		names.restore(s)
	}
}

// addMisnamed reports an entry of a download that the platform would not have named so.
func (c *Class) addMisnamed(n *node, platform, form string) {
	if isStaffFile(n) {
		c.stray(n.name, notASubmission)
	} else {
		c.stray(n.name, "it is not named as the rest of this "+platform+" download is ("+form+")")
	}
}

// typedIn accounts for something that was typed into the platform instead of uploaded.
func (s *Submission) typedIn(what, where string) {
	if len(s.files) == 0 {
		s.hold("there is a %s but no file; see %s", what, where)
	} else {
		s.note("ignored a %s", what)
	}
}

var canvasSuffix = text.Pattern(`(?s)^(.+?)-(\d+|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})((?:\.[^.-]+)*)$`)

// unnumbered returns a name without the suffix that Canvas gives to a repeated one,
// or "". sure is set when no student would have typed that suffix.
func unnumbered(name string) (plain string, sure bool) {
	const uuid = 36
	m := canvasSuffix().FindStringSubmatch(name)
	if m == nil || strings.Trim(m[1], `.\`) != m[1] {
		return "", false
	}
	sure = len(m[2]) == uuid || m[3] == ".java"
	if !sure && (len(m[2]) > 1 || m[2] == "0") { // Canvas turns to UUIDs before it needs two digits
		return "", false
	}
	return m[1] + m[3], sure
}

// renames decides which numbered names Canvas made, and which a student chose.
type renames struct {
	patterns []string
	series   map[string]bool // holds problem.py when someone has problem-1.py and problem-2.py, and nobody has problem.py
}

func newRenames(class []*Submission, patterns []string) renames {
	r := renames{patterns: patterns, series: map[string]bool{}}
	for _, s := range class {
		seen := map[string]bool{}
		for _, f := range s.files {
			if plain, sure := unnumbered(f.path); plain != "" && !sure {
				r.series[plain] = r.series[plain] || seen[plain]
				seen[plain] = true
			}
		}
	}
	for _, s := range class {
		for _, f := range s.files {
			delete(r.series, f.path)
		}
	}
	return r
}

func (r renames) restore(s *Submission) {
	wanted := make([]string, len(s.files))
	claims := map[string]int{}
	for i, f := range s.files {
		plain, sure := unnumbered(f.path)
		if plain != "" && (r.isExpected(f.path, plain) || !sure && !r.isExpected(plain, f.path) && (r.series[plain] || mentioned(s.files, i))) {
			plain = ""
		}
		wanted[i] = cmp.Or(plain, f.path)
		claims[wanted[i]]++
	}
	for i, f := range s.files {
		if wanted[i] != f.path && claims[wanted[i]] == 1 {
			s.note("renamed %s back to %s", f.path, wanted[i])
			s.files[i].path = wanted[i]
		}
	}
}

// isExpected reports whether a pattern picks one name and would miss the other.
func (r renames) isExpected(name, other string) bool {
	return slices.ContainsFunc(r.patterns, func(pattern string) bool {
		pattern = strings.ToLower(path.Base(pattern))
		return doublestar.MatchUnvalidated(pattern, strings.ToLower(name)) && !doublestar.MatchUnvalidated(pattern, strings.ToLower(other))
	})
}

// mentioned reports whether another file includes this one by its numbered name.
func mentioned(files []file, which int) bool {
	const mostFiles, largest = 50, 1 << 20
	if len(files) > mostFiles {
		return false
	}
	name := files[which].path
	for i, f := range files {
		if i == which {
			continue
		}
		data, _ := f.readSmall(largest) // Files reports one that cannot be read
		if bytes.Contains(data, []byte(name+`"`)) || bytes.Contains(data, []byte(name+`'`)) {
			return true
		}
	}
	return false
}
