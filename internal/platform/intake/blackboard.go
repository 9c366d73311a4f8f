package intake

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"grader/internal/submission/archive"
)

// blackboardName is <assignment>_<username>_attempt_<time>, then _<file>, or .txt for the receipt.
type blackboardName struct {
	owner string // the assignment and the username; both may hold underscores
	time  time.Time
	file  string // empty for the receipt
}

var blackboardPattern = sync.OnceValue(func() *regexp.Regexp {
	// The word "attempt" is in the site's language.
	return regexp.MustCompile(`(?s)^(.+?_.+?)_[\pL ]+_(\d{4}(?:-\d\d){5})(?:\.txt|_(.+))$`)
})

func parseBlackboard(name string) (blackboardName, bool) {
	m := blackboardPattern().FindStringSubmatch(name)
	if m == nil {
		return blackboardName{}, false
	}
	when, err := time.ParseInLocation("2006-01-02-15-04-05", m[2], time.Local)
	return blackboardName{owner: m[1], time: when, file: m[3]}, err == nil
}

type attempt struct {
	receipt *node
	files   []file
}

func (c *Class) readBlackboard(entries []*node) {
	owners := map[string]map[time.Time]attempt{}
	for _, n := range entries {
		name, ok := parseBlackboard(n.name)
		if !ok || n.isFolder() {
			c.addMisnamed(n, "Blackboard", "Assignment_username_attempt_time_file")
			continue
		}
		if owners[name.owner] == nil {
			owners[name.owner] = map[time.Time]attempt{}
		}
		a := owners[name.owner][name.time]
		if name.file == "" {
			a.receipt = n
		} else {
			a.files = append(a.files, file{name.file, n})
		}
		owners[name.owner][name.time] = a
	}
	// A receipt shows where the assignment's title ends. Without one, it is what all names start with.
	names := slices.Sorted(maps.Keys(owners))
	title := sharedStart(names[0], names[len(names)-1])
	for _, owner := range names {
		s := latestAttempt(owner, owners[owner])
		if s.ID != "" {
			title = strings.TrimSuffix(owner, s.ID)
		}
		c.Submissions = append(c.Submissions, s)
	}
	for _, s := range c.Submissions {
		s.ID = cmp.Or(s.ID, strings.TrimPrefix(s.source, title), s.source)
	}
}

// sharedStart returns what two names start with, up to an underscore that something follows.
func sharedStart(a, b string) string {
	end := 0
	for i := 0; i+1 < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if a[i] == '_' {
			end = i + 1
		}
	}
	return a[:end]
}

// latestAttempt leaves the ID empty unless a receipt gives it.
func latestAttempt(owner string, attempts map[time.Time]attempt) *Submission {
	s := &Submission{source: owner}
	s.Time = slices.MaxFunc(slices.Collect(maps.Keys(attempts)), time.Time.Compare)
	if len(attempts) > 1 {
		s.noteLatest(len(attempts))
	}
	latest := attempts[s.Time]
	var r receipt
	if latest.receipt != nil {
		data, _ := latest.receipt.readSmall(1 << 20) // the names of the files say enough without it
		r = parseReceipt(string(data))
	}
	if r.username != "" && strings.HasSuffix(owner, "_"+r.username) {
		s.ID, s.Name = r.username, r.name
	}
	for _, f := range latest.files {
		name := cmp.Or(r.originals[f.name], f.path)
		if name != f.path {
			s.note("renamed %s back to %s", f.path, name)
		}
		s.add(f.node, name)
	}
	if len(latest.files) == 0 {
		s.hold("the latest attempt has no file; see %s", latest.receipt.name)
	}
	return s
}

type receipt struct {
	name, username string
	originals      map[string]string // by stored name
}

// parseReceipt goes by the shape of the lines, as their labels are in the site's language.
func parseReceipt(content string) receipt {
	r := receipt{originals: map[string]string{}}
	var previous string
	for i, line := range strings.Split(content, "\n") {
		_, value, _ := strings.Cut(archive.DecodeName(line), ":")
		value = strings.TrimSpace(value)
		if open := strings.LastIndex(value, "("); i == 0 && open >= 0 && strings.HasSuffix(value, ")") {
			r.name, r.username = strings.TrimSpace(value[:open]), value[open+1:len(value)-1]
		}
		if !strings.HasPrefix(line, "\t") {
			previous = ""
			continue
		}
		// Old browsers sent the whole path.
		if name := previous[strings.LastIndexAny(previous, `/\`)+1:]; strings.Trim(name, ".") != "" {
			r.originals[value] = name
		}
		previous = value
	}
	return r
}
