package program

import (
	"path"
	"slices"
	"strings"

	"grader/internal/base/lists"
)

// spellings are the ways in which a program's strings write each name of a file or folder, by its lower case.
// Windows and macOS open a file by any of them.
type spellings map[string][]string

func spellingsIn(literals string) spellings {
	const longest = 255
	s := spellings{}
	add := func(name string) {
		if lower := strings.ToLower(name); name != "" && len(name) <= longest && !slices.Contains(s[lower], name) {
			s[lower] = append(s[lower], name)
		}
	}
	for _, quoted := range strings.FieldsFunc(literals, func(r rune) bool { return strings.ContainsRune("\"'`\n", r) }) {
		for _, name := range strings.FieldsFunc(quoted, func(r rune) bool { return r == '/' || r == '\\' }) {
			add(name)
		}
		// Here, a path of Windows is the name of one file.
		if name := strings.ReplaceAll(quoted, `\\`, `\`); strings.Contains(name, `\`) && !strings.Contains(name, "/") {
			add(name)
		}
	}
	return s
}

func (s spellings) has(name string) bool { return len(s[strings.ToLower(name)]) > 0 }

// of returns the other paths by which the program may ask for a file.
func (s spellings) of(file string) []string {
	return lists.Filter(s.paths(file), func(name string) bool { return name != file })
}

// renames reports whether the program names a file, and never as it is spelled.
func (s spellings) renames(file string) bool {
	return s.has(path.Base(file)) && !slices.Contains(s[strings.ToLower(path.Base(file))], path.Base(file))
}

func (s spellings) paths(file string) []string {
	const most = 4 // each is a copy
	names := []string{""}
	for part := range strings.SplitSeq(file, "/") {
		written := s[strings.ToLower(part)]
		if len(written) == 0 {
			written = []string{part}
		}
		var longer []string
		for _, folder := range names {
			longer = append(longer, lists.Map(written, func(name string) string { return path.Join(folder, name) })...)
		}
		names = longer[:min(len(longer), most)]
	}
	windows := strings.ToLower(strings.ReplaceAll(file, "/", `\`))
	for _, name := range slices.Concat(s[windows], s[`.\`+windows]) {
		if strings.Contains(name, `\`) {
			names = append(names, name)
		}
	}
	return names
}
