package intake

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"
)

// brightspaceName is <user>-<assignment> - <who> - <date>: a folder, or in older downloads a file with " - <file>" after it.
type brightspaceName struct {
	user, assignment, who, date, file string
}

var brightspacePattern = sync.OnceValue(func() *regexp.Regexp {
	// Each site sets what stands for the student, and it may hold dashes. The date is in the downloader's language.
	const date = `(?:[^-]*?\d{4}[^-]*?|\d{4}-\d\d-\d\d)\pZ\d{3,4}(?:[^-\d][^-]*?)??`
	return regexp.MustCompile(`(?s)^(\d+)-(\d+) - (.+?) ?- (` + date + `)(?: ?- (.+))?$`)
})

func parseBrightspace(name string) (brightspaceName, bool) {
	m := brightspacePattern().FindStringSubmatch(name)
	if m == nil {
		return brightspaceName{}, false
	}
	return brightspaceName{m[1], m[2], m[3], m[4], m[5]}, true
}

// brightspaceTime reads "Sep 20, 2026 905 AM" as if in UTC, as it has no zone. It is zero for a date in another language.
func brightspaceTime(date string) time.Time {
	words := strings.Fields(strings.NewReplacer(",", " ", ".", "", "SEPT ", "SEP ").Replace(strings.ToUpper(date)))
	for i, word := range words {
		if len(word) == 3 && strings.Trim(word, "0123456789") == "" {
			words[i] = "0" + word
		}
	}
	for _, day := range []string{"Jan 2 2006", "January 2 2006", "2 Jan 2006", "2 January 2006", "2006-01-02"} {
		for _, clock := range []string{" 0304 PM", " 1504"} {
			if when, err := time.Parse(day+clock, strings.Join(words, " ")); err == nil {
				return when
			}
		}
	}
	return time.Time{}
}

func (c *Class) readBrightspace(entries []*node) {
	students := map[string]*Submission{}
	attempts := map[*Submission]map[string][]file{} // by date
	for _, n := range entries {
		name, ok := parseBrightspace(n.name)
		if !ok || name.file == "" && !n.isFolder() {
			if n.name != "index.html" { // the download's own list
				c.addMisnamed(n, "Brightspace", "123-456 - Name - date")
			}
			continue
		}
		// Attempts at two assignments stay apart, to be reported as two entries for one student.
		key := name.user + "-" + name.assignment
		s := students[key]
		if s == nil {
			s = name.student()
			s.source = n.name
			students[key], attempts[s] = s, map[string][]file{}
			c.Submissions = append(c.Submissions, s)
		}
		attempts[s][name.date] = append(attempts[s][name.date], file{name.file, n})
	}
	for s, byDate := range attempts {
		dates := slices.Sorted(maps.Keys(byDate))
		slices.SortStableFunc(dates, func(a, b string) int { return brightspaceTime(a).Compare(brightspaceTime(b)) })
		latest := dates[len(dates)-1]
		s.Time = brightspaceTime(latest)
		switch {
		case len(dates) == 1:
		case brightspaceTime(dates[0]).IsZero():
			s.hold("there are %d attempts, and the date %q cannot be read; keep the latest, or download in English", len(dates), dates[0])
		default:
			s.noteLatest(len(dates))
		}
		for _, f := range byDate[latest] {
			name, _ := parseBrightspace(f.name)
			s.ReturnAs = name.returnAs()
			s.add(f.node, f.path)
		}
	}
}

// student reads "First Last", "Last, First", "login First Last" or "Last First 101234567".
func (n brightspaceName) student() *Submission {
	s := &Submission{ID: n.user}
	var name []string
	for _, word := range strings.Fields(n.who) {
		if strings.ContainsAny(word, "@0123456789") {
			s.alias(strings.Trim(word, "(),"))
		} else {
			name = append(name, word)
		}
	}
	// A login without digits stays in the name, as it may be the "de" of "de Souza".
	if len(name) > 1 && !strings.ContainsFunc(name[0], func(r rune) bool { return r > unicode.MaxASCII || unicode.IsUpper(r) }) {
		s.alias(name[0])
	}
	s.Name = strings.Join(name, " ")
	return s
}
