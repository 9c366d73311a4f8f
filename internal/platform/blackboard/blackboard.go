// Package blackboard reads Blackboard's downloads.
package blackboard

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"grader/internal/platform"
	"grader/internal/platform/intake"
	"grader/internal/platform/roster"
	"grader/internal/submission/archive"
)

// Platform is Blackboard.
var Platform = platform.Platform{
	ID: "blackboard", Name: "Blackboard",
	Download: intake.Layout{Fits: fits, Read: read},
	Matching: roster.Matching{Find: func(r *roster.Roster, s *intake.Submission) []int { return r.ByID(r.Index.Numbers, s) }},
}

// entryName is <assignment>_<username>_attempt_<time>, then _<file>, or .txt for the receipt.
type entryName struct {
	owner string // the assignment and the username; both may hold underscores
	time  time.Time
	file  string // empty for the receipt
}

var namePattern = sync.OnceValue(func() *regexp.Regexp {
	// The word "attempt" is in the site's language.
	return regexp.MustCompile(`(?s)^(.+?_.+?)_[\pL ]+_(\d{4}(?:-\d\d){5})(?:\.txt|_(.+))$`)
})

func parseName(name string) (entryName, bool) {
	m := namePattern().FindStringSubmatch(name)
	if m == nil {
		return entryName{}, false
	}
	when, err := time.Parse("2006-01-02-15-04-05", m[2])
	return entryName{owner: m[1], time: when, file: m[3]}, err == nil
}

func fits(n *intake.Entry) bool {
	_, ok := parseName(n.Name)
	return ok && !n.IsFolder()
}

type attempt struct {
	receipt *intake.Entry
	files   []intake.File
}

func read(c *intake.Class, entries []*intake.Entry) {
	owners := map[string]map[time.Time]attempt{}
	for _, n := range entries {
		name, ok := parseName(n.Name)
		if !ok || n.IsFolder() {
			c.Misnamed(n, "Assignment_username_attempt_time_file")
			continue
		}
		if owners[name.owner] == nil {
			owners[name.owner] = map[time.Time]attempt{}
		}
		a := owners[name.owner][name.time]
		if name.file == "" {
			a.receipt = n
		} else {
			a.files = append(a.files, intake.File{Path: name.file, Entry: n})
		}
		owners[name.owner][name.time] = a
	}
	// A receipt shows where the assignment's title ends. Without one, it is what all names start with.
	names := slices.Sorted(maps.Keys(owners))
	title := sharedStart(names[0], names[len(names)-1])
	for _, owner := range names {
		s := student(owner, owners[owner])
		if s.ID != "" {
			title = strings.TrimSuffix(owner, s.ID)
		}
		c.Submissions = append(c.Submissions, s)
	}
	for _, s := range c.Submissions {
		s.ID = cmp.Or(s.ID, strings.TrimPrefix(s.Origin, title), s.Origin)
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

// student leaves the ID empty unless a receipt gives it.
func student(owner string, byTime map[time.Time]attempt) *intake.Submission {
	s := &intake.Submission{Origin: owner}
	var attempts []intake.Attempt
	for i, when := range slices.SortedFunc(maps.Keys(byTime), time.Time.Compare) {
		a, work := byTime[when], &intake.Submission{Origin: owner, Time: when}
		var r receipt
		if a.receipt != nil {
			data, _ := a.receipt.ReadSmall(1 << 20) // the names of the files say enough without it
			r = parseReceipt(string(data))
		}
		if r.username != "" && strings.HasSuffix(owner, "_"+r.username) {
			s.ID, s.Name = r.username, r.name
		}
		for _, f := range a.files {
			name := cmp.Or(r.originals[f.Name], f.Path)
			if name != f.Path {
				work.Note("renamed %s back to %s", f.Path, name)
			}
			work.Add(f.Entry, name)
		}
		if len(a.files) == 0 {
			work.Hold("the attempt has no file; see %s", a.receipt.Name)
		}
		attempts = append(attempts, intake.Upload(i+1, work, "Blackboard's time"))
	}
	s.Offer(attempts)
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
