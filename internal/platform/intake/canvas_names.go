package intake

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"sync"
)

// canvasName is <name>[_LATE]_<user>_<file id>_<file>, or its anonymous or text form.
type canvasName struct {
	name, user, fileID string
	file               string // empty for a text or link entry
	entry              string // "text" or "link"
	late               bool
}

var canvasPatterns = sync.OnceValues(func() (anonymous, named *regexp.Regexp) {
	const rest = `_(?:(text|link)\.html|(\d+)_(.+))$`
	return regexp.MustCompile(`(?s)^()(LATE_|late_)?anon_([A-Za-z0-9]{5})` + rest),
		regexp.MustCompile(`(?s)^(.*?)(_LATE|_late)?_(\d+)` + rest)
})

// parseCanvas takes the first number that can be the user's.
func parseCanvas(name string) (canvasName, bool) {
	anonymous, named := canvasPatterns()
	m := anonymous.FindStringSubmatch(name)
	if m == nil {
		m = named.FindStringSubmatch(name)
	}
	if m == nil {
		return canvasName{}, false
	}
	return canvasName{name: m[1], late: m[2] != "", user: m[3], entry: m[4], fileID: m[5], file: m[6]}, true
}

// readings lists the ways to read a name. A group's name may end in a short number, as in
// team_1_48213_9051177_a.py, but a file's name may also start with one.
func (n canvasName) readings() []canvasName {
	const longestInAName = 4
	all := []canvasName{n}
	for n.name != "" && n.entry == "" && !n.late && len(n.user) <= longestInAName {
		next, ok := parseCanvas("_" + n.fileID + "_" + n.file)
		if !ok || next.name != "" {
			break
		}
		next.name = n.name + "_" + n.user
		n, all = next, append(all, next)
	}
	return all
}

// canvasNames reads the names of a download's files, each in the light of the others.
func canvasNames(entries []*node) map[*node]canvasName {
	readings, users := map[*node][]canvasName{}, map[string]map[string]bool{}
	var sure []float64 // the files' numbers
	for _, n := range entries {
		first, ok := parseCanvas(n.name)
		if !ok || n.isFolder() {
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
	names := map[*node]canvasName{}
	for n, all := range readings {
		if len(sure) > 0 && all[len(all)-1].entry == "" {
			// Canvas numbers files as they arrive, so those of one assignment lie close together.
			distance := func(r canvasName) float64 { return math.Abs(magnitude(r.fileID) - sure[len(sure)/2]) }
			names[n] = slices.MinFunc(all, func(a, b canvasName) int { return cmp.Compare(distance(a), distance(b)) })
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
func likeliest(all []canvasName, series bool) canvasName {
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

// isLikelyCanvas tells Canvas's names from a course's own, such as cs_101_20231234_x.py. In
// Canvas's, every file has a number of its own, and one student has only a few, with different names.
func isLikelyCanvas(entries []*node) bool {
	const mostOfOneStudent = 8
	owners, numbers, files, total := map[string]bool{}, map[string]bool{}, map[string]bool{}, 0
	for _, name := range canvasNames(entries) {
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
