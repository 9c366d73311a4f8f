package canvas

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"grader/internal/base/text"
	"grader/internal/platform/intake"
)

func read(c *intake.Class, entries []*intake.Entry) {
	students := map[string]*intake.Submission{}
	typed := map[*intake.Submission]string{}
	parsed := parseNames(entries)
	for _, n := range entries {
		name, ok := parsed[n]
		if !ok {
			c.Misnamed(n, "name_123_456_file")
			continue
		}
		// Two names with one number stay apart, to be reported as two entries for one student.
		key := name.user + "/" + name.name
		s := students[key]
		if s == nil {
			s = &intake.Submission{ID: name.user, Name: name.name, Origin: n.Name}
			students[key] = s
			c.Submissions = append(c.Submissions, s)
		}
		s.Late = s.Late || name.late
		if name.entry != "" {
			typed[s] = name.entry
			continue
		}
		isText := func(f intake.File) bool { return opensAsText(f.Path) }
		if s.ReturnAs == "" || opensAsText(name.file) && !slices.ContainsFunc(s.Listed, isText) {
			s.ReturnAs = name.returnAs()
		}
		s.Add(n, name.file)
	}
	names := newRenames(c.Submissions, c.Patterns)
	for _, s := range c.Submissions {
		if entry := typed[s]; entry != "" {
			s.TypedIn(entry+" entry", s.Origin)
		}
		names.restore(s)
	}
}

var suffixPattern = text.Pattern(`(?s)^(.+?)-(\d+|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})((?:\.[^.-]+)*)$`)

// unnumbered returns a name without the suffix that Canvas gives to a repeated one,
// or "". sure is set when no student would have typed that suffix.
func unnumbered(name string) (plain string, sure bool) {
	const uuid = 36
	m := suffixPattern().FindStringSubmatch(name)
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

func newRenames(class []*intake.Submission, patterns []string) renames {
	r := renames{patterns: patterns, series: map[string]bool{}}
	for _, s := range class {
		seen := map[string]bool{}
		for _, f := range s.Listed {
			if plain, sure := unnumbered(f.Path); plain != "" && !sure {
				r.series[plain] = r.series[plain] || seen[plain]
				seen[plain] = true
			}
		}
	}
	for _, s := range class {
		for _, f := range s.Listed {
			delete(r.series, f.Path)
		}
	}
	return r
}

func (r renames) restore(s *intake.Submission) {
	wanted := make([]string, len(s.Listed))
	claims := map[string]int{}
	for i, f := range s.Listed {
		plain, sure := unnumbered(f.Path)
		unsure := plain != "" && !sure && !r.isExpected(plain, f.Path)
		if r.isExpected(f.Path, plain) || unsure && (r.series[plain] || mentioned(s.Listed, i)) {
			plain = ""
		}
		wanted[i] = cmp.Or(plain, f.Path)
		claims[wanted[i]]++
	}
	for i, f := range s.Listed {
		if wanted[i] != f.Path && claims[wanted[i]] == 1 {
			s.Note("renamed %s back to %s", f.Path, wanted[i])
			s.Listed[i].Path = wanted[i]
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
func mentioned(files []intake.File, which int) bool {
	const mostFiles, largest = 50, 1 << 20
	if len(files) > mostFiles {
		return false
	}
	name := files[which].Path
	for i, f := range files {
		if i == which {
			continue
		}
		data, _ := f.ReadSmall(largest) // Files reports one that cannot be read
		if bytes.Contains(data, []byte(name+`"`)) || bytes.Contains(data, []byte(name+`'`)) {
			return true
		}
	}
	return false
}
