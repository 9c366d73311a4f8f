package unittest

import (
	"io/fs"
	"path"
	"slices"

	"grader/internal/base/fspath"
	"grader/internal/base/lists"
	"grader/internal/submission"
	"grader/internal/submission/junk"
)

// LargestFile bounds a file of tests, and each that it brings along.
const LargestFile = 4 << 20

// Project is a problem's folder, as a file of tests sees it.
type Project struct {
	fs.FS
	Solutions []string // the paths of the reference and of the listed submissions
}

// Read returns nothing for a file that cannot be read. One that the tests use is read again, and reported.
func (p Project) Read(name string) submission.File {
	data, _ := fspath.ReadAtMost(p.Open, name, LargestFile)
	data, _ = submission.RepairText(data)
	return submission.File{Path: name, Data: data}
}

// Offers reports whether there is a file that some tests may bring along. Only tests within a solution may take from it.
func (p Project) Offers(name, tests string) bool {
	info, err := fs.Stat(p, name)
	return err == nil && !info.IsDir() && !slices.ContainsFunc(p.Solutions, func(solution string) bool {
		return fspath.Within(name, solution) && !fspath.Within(tests, solution)
	})
}

// Below lists the files in a folder and those within it, but for what tools leave behind.
func (p Project) Below(folder string) (files []string) {
	skip := func(name string) bool { return junk.Leftover(name, true) }
	_ = fspath.EachFile(p, folder, skip, func(name string) error { // a test that lacks a file says so
		files = append(files, name)
		return nil
	})
	return files
}

// Solved lists the files of the solutions, which show what a student hands in.
func (p Project) Solved() (files []string) {
	for _, solution := range p.Solutions {
		files = append(files, p.Below(solution)...)
	}
	return files
}

// In lists what a folder holds, with the names that start with a dot.
func (p Project) In(folder string) []string {
	entries, _ := fs.ReadDir(p, folder) // a test that lacks a file says so
	return lists.Map(entries, func(entry fs.DirEntry) string { return path.Join(folder, entry.Name()) })
}
