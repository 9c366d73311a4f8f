package problems

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/submission/junk"
)

// plainFolders are where loose NAME.in files are looked for, in order. oj downloads to test/.
var plainFolders = []string{".", "test", "tests"}

func isInputFile(file string) bool { return strings.EqualFold(path.Ext(file), ".in") }

// plainFiles returns the files of the first folder that holds an input with its answer, or else any input.
func (f *folder) plainFiles() []string {
	var unanswered []string
	for _, dir := range plainFolders {
		if !f.isDir(dir) {
			continue
		}
		files := f.list(dir)
		if f.holdsCases(dir) {
			return files
		}
		if unanswered == nil && slices.ContainsFunc(files, isInputFile) {
			unanswered = files
		}
	}
	return unanswered
}

func (f *folder) holdsCases(dir string) bool {
	entries, _ := fs.ReadDir(f.fsys, dir) // list reports a folder that is needed and cannot be read
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		return isInputFile(entry.Name()) && !junk.Hidden(entry.Name()) && f.answerBeside(path.Join(dir, entry.Name())) != ""
	})
}

// loadPlain makes a problem of NAME.in files with NAME.ans or NAME.out.
func (f *folder) loadPlain(files []string) (*Problem, error) {
	unread := f.namePassedOver(path.Dir(files[0]))
	slices.SortFunc(files, compareNumerically)
	g := Group{Name: soleGroup, Scoring: Each}
	names := map[string]bool{}
	for _, input := range files {
		if !isInputFile(input) {
			continue
		}
		c := Case{Name: fspath.Stem(input), Input: Data{File: input}, Answer: Data{File: f.answerBeside(input)}}
		if fault := nameFault(c.Name); fault != "" {
			f.fail(input, "rename the file", "its name %s", fault)
		} else if names[c.Name] {
			f.fail(input, "rename the file", "another input has the same name")
		}
		names[c.Name] = true
		f.require(input, aFile)
		if c.Answer.Absent() {
			f.fail(input, "add the answer, or write a problem.yaml with a reference", "has no %[1]s.ans or %[1]s.out beside it", c.Name)
		} else {
			f.require(c.Answer.File, aFile)
		}
		g.Cases = append(g.Cases, c)
	}
	for _, file := range files {
		if isAnswerFile(file) && !names[fspath.Stem(file)] && path.Base(file) != "a.out" {
			f.warn("%s is ignored: it has no .in file", file)
		}
	}
	if len(g.Cases) > maxCases {
		f.fail(".", "split the problem", "has more than %d cases", maxCases)
	}
	g.Points = float64(len(g.Cases))
	return f.finish(&Problem{Name: f.name, FS: f.fsys, Limits: defaultLimits, Compare: Compare{Mode: Lines}, Groups: []Group{g},
		Unread: unread})
}
