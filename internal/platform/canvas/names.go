package canvas

import (
	"cmp"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"grader/internal/platform"
	"grader/internal/platform/intake"
	"grader/internal/submission/archive"
)

// entryName is <name>[_LATE]_<user>_<file id>_<file>, or its anonymous or text form.
type entryName struct {
	name, user, fileID string
	file               string // empty for a text or link entry
	entry              string // "text" or "link"
	late               bool
}

var namePatterns = sync.OnceValues(func() (anonymous, named *regexp.Regexp) {
	const rest = `_(?:(text|link)\.html|(\d+)_(.+))$`
	return regexp.MustCompile(`(?s)^()(LATE_|late_)?anon_([A-Za-z0-9]{5})` + rest),
		regexp.MustCompile(`(?s)^(.*?)(_LATE|_late)?_(\d+)` + rest)
})

// parseName takes the first number that can be the user's.
func parseName(name string) (entryName, bool) {
	anonymous, named := namePatterns()
	m := anonymous.FindStringSubmatch(name)
	if m == nil {
		m = named.FindStringSubmatch(name)
	}
	if m == nil {
		return entryName{}, false
	}
	return entryName{name: m[1], late: m[2] != "", user: m[3], entry: m[4], fileID: m[5], file: m[6]}, true
}

// readings lists the ways to read a name. A group's name may end in a short number, as in
// team_1_48213_9051177_a.py, but a file's name may also start with one.
func (n entryName) readings() []entryName {
	const longestInAName = 4
	all := []entryName{n}
	for n.name != "" && n.entry == "" && !n.late && len(n.user) <= longestInAName {
		next, ok := parseName("_" + n.fileID + "_" + n.file)
		if !ok || next.name != "" {
			break
		}
		next.name = n.name + "_" + n.user
		n, all = next, append(all, next)
	}
	return all
}

// parseNames reads the names of a download's files, each in the light of the others.
func parseNames(entries []*intake.Entry) map[*intake.Entry]entryName {
	readings, users := map[*intake.Entry][]entryName{}, map[string]map[string]bool{}
	var sure []float64 // the files' numbers
	for _, n := range entries {
		first, ok := parseName(n.Name)
		if !ok || n.IsFolder() {
			continue
		}
		readings[n] = first.readings()
		if users[first.name] == nil {
			users[first.name] = map[string]bool{}
		}
		users[first.name][first.user] = true
		if len(readings[n]) == 1 && first.entry == "" {
			sure = append(sure, magnitude(first.fileID))
		}
	}
	slices.Sort(sure)
	names := map[*intake.Entry]entryName{}
	for n, all := range readings {
		if len(sure) > 0 && all[len(all)-1].entry == "" {
			// Canvas numbers files as they arrive, so those of one assignment lie close together.
			distance := func(r entryName) float64 { return math.Abs(magnitude(r.fileID) - sure[len(sure)/2]) }
			names[n] = slices.MinFunc(all, func(a, b entryName) int { return cmp.Compare(distance(a), distance(b)) })
		} else {
			names[n] = likeliest(all, len(users[all[0].name]) > 1)
		}
	}
	return names
}

func magnitude(digits string) float64 {
	value, _ := strconv.ParseFloat(digits, 64)
	return math.Log1p(value)
}

// likeliest goes by length: groups have short numbers, users longer ones, and files the longest.
// In a series, such as team_1 and team_2, the first number is a group's whatever its length.
func likeliest(all []entryName, series bool) entryName {
	for i, r := range all {
		long := len(r.user) >= 4 || i == 0 && len(r.user) == 3
		if series {
			long = i > 0
		}
		if long && (r.entry != "" || len(r.fileID) >= len(r.user)) {
			return r
		}
	}
	return all[0]
}

// isLikely tells Canvas's names from a course's own, such as cs_101_20231234_x.py. In
// Canvas's, every file has a number of its own, and one student has only a few, with different names.
func isLikely(entries []*intake.Entry) bool {
	const mostOfOneStudent = 8
	owners, numbers, files, total := map[string]bool{}, map[string]bool{}, map[string]bool{}, 0
	for _, name := range parseNames(entries) {
		if name.entry == "" {
			owners[cmp.Or(name.name, name.user)], numbers[name.fileID], files[name.user+"/"+name.file] = true, true, true
			total++
		}
	}
	if len(owners) == 1 && (total > mostOfOneStudent || len(files) < total) {
		return false
	}
	return total == 0 || 2*len(numbers) > total
}

// returnAs names the feedback after one of the student's files.
func (n entryName) returnAs() string {
	name := platform.PlainName(n.name, "_")
	switch {
	case n.name == "":
		name = "anon"
	case name == "":
		name = "student"
	}
	return name + "_" + n.user + "_" + n.fileID + "_" + platform.FeedbackFile
}

// opensAsText is a guess by the name. Canvas shows feedback under the name of the file that it answers, and hw.zip would not open.
func opensAsText(name string) bool {
	binary := []string{".pdf", ".doc", ".docx", ".hwp", ".png", ".jpg", ".jpeg",
		".class", ".jar", ".exe", ".rar", ".7z", ".gz", ".xlsx", ".ipynb"}
	return !archive.Named(name) && !slices.Contains(binary, strings.ToLower(path.Ext(name)))
}
