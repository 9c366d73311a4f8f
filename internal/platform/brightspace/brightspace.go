// Package brightspace reads Brightspace's downloads, and fills in its gradebook.
package brightspace

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"grader/internal/platform"
	"grader/internal/platform/intake"
	"grader/internal/platform/roster"
)

// Platform is Brightspace.
var Platform = platform.Platform{
	ID: "brightspace", Name: "Brightspace",
	Download:  intake.Layout{Fits: func(n *intake.Entry) bool { return namePattern().MatchString(n.Name) }, Read: read},
	Matching:  roster.Matching{Find: find},
	Gradebook: gradebook,
	Feedback: &platform.Feedback{
		Page: "the assignment's submissions > Add Feedback Files",
		Note: "The files arrive as drafts, which you then publish.",
	},
}

// entryName is <user>-<assignment> - <who> - <date>: a folder, or in older downloads a file with " - <file>" after it.
type entryName struct {
	user, assignment, who, date, file string
}

var namePattern = sync.OnceValue(func() *regexp.Regexp {
	// Each site sets what stands for the student, and it may hold dashes. The date is in the downloader's language.
	const date = `(?:[^-]*?\d{4}[^-]*?|\d{4}-\d\d-\d\d)\pZ\d{3,4}(?:[^-\d][^-]*?)??`
	return regexp.MustCompile(`(?s)^(\d+)-(\d+) - (.+?) ?- (` + date + `)(?: ?- (.+))?$`)
})

func parseName(name string) (entryName, bool) {
	m := namePattern().FindStringSubmatch(name)
	if m == nil {
		return entryName{}, false
	}
	return entryName{m[1], m[2], m[3], m[4], m[5]}, true
}

// parseTime reads "Sep 20, 2026 905 AM" as if in UTC, as it has no zone. It is zero for a date in another language.
func parseTime(date string) time.Time {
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

func read(c *intake.Class, entries []*intake.Entry) {
	students := map[string]*intake.Submission{}
	attempts := map[*intake.Submission]map[string][]intake.File{} // by date
	for _, n := range entries {
		name, ok := parseName(n.Name)
		if !ok || name.file == "" && !n.IsFolder() {
			if n.Name != "index.html" { // the download's own list
				c.Misnamed(n, "123-456 - Name - date")
			}
			continue
		}
		// Attempts at two assignments stay apart, to be reported as two entries for one student.
		key := name.user + "-" + name.assignment
		s := students[key]
		if s == nil {
			s = name.student()
			s.Origin = n.Name
			students[key], attempts[s] = s, map[string][]intake.File{}
			c.Submissions = append(c.Submissions, s)
		}
		attempts[s][name.date] = append(attempts[s][name.date], intake.File{Path: name.file, Entry: n})
	}
	for s, byDate := range attempts {
		dates := slices.Sorted(maps.Keys(byDate))
		slices.SortStableFunc(dates, func(a, b string) int { return parseTime(a).Compare(parseTime(b)) })
		if len(dates) > 1 && parseTime(dates[0]).IsZero() {
			s.Hold("there are %d attempts, and the date %q cannot be read; keep the latest, or download in English", len(dates), dates[0])
		}
		var uploads []intake.Attempt
		for i, date := range dates {
			work := &intake.Submission{Time: parseTime(date)}
			for _, f := range byDate[date] {
				name, _ := parseName(f.Name)
				s.ReturnAs, work.Origin = name.returnAs(), f.Name
				work.Add(f.Entry, f.Path)
			}
			uploads = append(uploads, intake.Upload(i+1, work, "Brightspace's time"))
		}
		s.Offer(uploads)
		s.Undated = s.Time.IsZero()
	}
}

// student reads "First Last", "Last, First", "login First Last" or "Last First 101234567".
func (n entryName) student() *intake.Submission {
	s := &intake.Submission{ID: n.user}
	var name []string
	for _, word := range strings.Fields(n.who) {
		if strings.ContainsAny(word, "@0123456789") {
			s.Alias(strings.Trim(word, "(),"))
		} else {
			name = append(name, word)
		}
	}
	// A login without digits stays in the name, as it may be the "de" of "de Souza".
	if len(name) > 1 && !strings.ContainsFunc(name[0], func(r rune) bool { return r > unicode.MaxASCII || unicode.IsUpper(r) }) {
		s.Alias(name[0])
	}
	s.Name = strings.Join(name, " ")
	return s
}

// returnAs names the feedback after an attempt's folder. The numbers alone would not match.
func (n entryName) returnAs() string {
	who, date := platform.PlainName(n.who, " ,.'’-_@()"), platform.PlainName(n.date, " ,.-")
	return n.user + "-" + n.assignment + " - " + who + " - " + date + "/" + platform.FeedbackFile
}

// find goes by what the site puts beside the name, and then by the name.
// The submission's own ID is Brightspace's, which no export has.
func find(r *roster.Roster, s *intake.Submission) []int {
	x, names := r.Index, []string{s.Name}
	for _, alias := range s.Aliases {
		rest, inName := strings.CutPrefix(s.Name, alias+" ")
		for _, l := range []roster.Lookup{x.Numbers, x.Logins, x.Mailboxes} {
			found := slices.DeleteFunc(l.Find(alias), func(i int) bool { return inName && !r.MayBeCalled(i, rest) })
			if len(found) > 0 {
				return found
			}
		}
		names = append(names, rest)
	}
	for _, name := range names {
		if found := x.Names.Find(name); len(found) > 0 {
			return found
		}
	}
	return nil
}
