package intake

import (
	"cmp"
	"slices"
	"strings"

	"grader/internal/base/text"
)

// moodleName is <name>_<participant>_assignsubmission_<kind>[_<file>].
type moodleName struct {
	name, participant, kind, file string
}

var moodlePattern = text.Pattern(`(?s)^(.+?)(?:_(\d*))?_assignsubmission_([a-z0-9]+)(?:_(.*))?$`)

func parseMoodle(name string) (moodleName, bool) {
	m := moodlePattern().FindStringSubmatch(name)
	if m == nil {
		return moodleName{}, false
	}
	return moodleName{name: m[1], participant: m[2], kind: m[3], file: m[4]}, true
}

func (c *Class) readMoodle(entries []*node) {
	students := map[string]*Submission{}
	typed := map[*Submission][]*node{}
	for _, n := range entries {
		name, ok := parseMoodle(n.name)
		if !ok {
			c.addMisnamed(n, "Moodle", "Name_123_assignsubmission_file")
			continue
		}
		key := name.participant + "/" + name.name
		s := students[key]
		if s == nil {
			s = name.student()
			s.source = n.name
			students[key] = s
			c.Submissions = append(c.Submissions, s)
		}
		if name.kind == "file" {
			s.add(n, cmp.Or(name.file, n.name))
		} else {
			typed[s] = append(typed[s], n)
		}
	}
	for s, entries := range typed {
		s.typedIn("text entry", entries[0].name)
	}
}

// student reads the name. Moodle turns its underscores into spaces, so any
// that are left separate it from a login or an address that the site has added.
func (n moodleName) student() *Submission {
	s := &Submission{ID: cmp.Or(n.participant, n.name)}
	parts := strings.Split(n.name, "_")
	at := slices.IndexFunc(parts, func(part string) bool { return strings.Contains(part, " ") })
	if at < 0 {
		at = max(0, slices.IndexFunc(parts, func(part string) bool { return !strings.ContainsAny(part, "@0123456789") }))
	}
	s.Name = strings.TrimSpace(parts[at])
	s.ReturnAs = MoodleReturn(s.Name, n.participant)
	s.alias(strings.Join(parts[:at], "_"), strings.Join(parts[at+1:], "_"))
	return s
}
