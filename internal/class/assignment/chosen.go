package assignment

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"grader/internal/submission"
)

// WithFiles returns the assignment as it is for one student, for whom staff have named the files of some problems.
// A problem with an empty list has no file.
func (a *Assignment) WithFiles(names map[string][]string) *Assignment {
	if len(names) == 0 {
		return a
	}
	own := *a
	own.Parts = slices.Clone(a.Parts)
	for i, part := range own.Parts {
		if files, named := names[part.Problem.Name]; named {
			own.Parts[i].Match = []string{}
			for _, file := range files {
				own.Parts[i].Match = append(own.Parts[i].Match, patternsFor(file)...)
			}
		}
	}
	return &own
}

// Lacks reports whether a name fits none of a student's files. If so, it lists them.
func Lacks(files []submission.File, name string) (lacks bool, has []submission.File) {
	shares, err := (&Assignment{Parts: []Part{{Match: patternsFor(name)}}}).Split(files)
	if err != nil || len(shares.Parts[0]) > 0 { // an archive that cannot be read is reported when it is judged
		return false, nil
	}
	return true, slices.Concat(shares.Unclaimed, shares.Documents)
}

// patternsFor reads a name both as it stands, for "maze[1].py", and as a pattern.
func patternsFor(name string) []string {
	pattern := tidyPattern(name)
	literal := strings.NewReplacer("*", `\*`, "?", `\?`, "[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`).Replace(pattern)
	if literal == pattern || !doublestar.ValidatePattern(pattern) {
		return []string{literal}
	}
	return []string{literal, pattern}
}

func tidyPattern(written string) string {
	pattern := strings.Trim(strings.TrimPrefix(strings.ReplaceAll(strings.TrimSpace(written), `\`, "/"), "./"), "/")
	return strings.ToLower(norm.NFC.String(pattern))
}
