package class

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"grader/internal/author/spec"
	"grader/internal/base/text"
	"grader/internal/class/assignment"
	"grader/internal/class/outdir"
	"grader/internal/class/results"
	"grader/internal/lang/syntax"
	"grader/internal/platform/intake"
	"grader/internal/submission"
	"grader/internal/submission/archive"
	"grader/problems"
)

// Comparing is what a user asked of the search for similar work.
type Comparing struct {
	Off            bool
	Starter, Known []string // paths
}

// addTo reads the user's files, and adds them and others to what a class has already.
func (c Comparing) addTo(class *results.Class, others ...*results.Similar) error {
	all := results.Similar{Off: c.Off}
	if c.Off {
		class.Similar = &all
		return nil
	}
	for _, s := range append(others, class.Similar) {
		if s != nil {
			all.Starter, all.Known = addNew(all.Starter, s.Starter...), addNew(all.Known, s.Known...)
			all.Solutions = addNew(all.Solutions, s.Solutions...)
		}
	}
	for _, name := range c.Starter {
		source, err := submission.Read(name)
		if err != nil {
			return inputf("--starter: %w", err)
		}
		given := results.Given{Name: baseName(name), Sources: eachCodeFile(source.Files)}
		if len(given.Sources) == 0 {
			return noCode("--starter", name)
		}
		all.Starter = addNew(all.Starter, given)
	}
	for _, name := range c.Known {
		known, err := readKnown(name, class.Problems)
		if err != nil {
			return inputf("--known: %w", err)
		}
		if len(known) == 0 {
			return noCode("--known", name)
		}
		all.Known = addNew(all.Known, known...)
	}
	class.Similar = nil
	if len(all.Starter)+len(all.Known)+len(all.Solutions) > 0 {
		class.Similar = &all
	}
	return nil
}

func noCode(flag, name string) error {
	return inputf("%s: %s has no code in C, C++, Go, Java, JavaScript, Python or Rust", flag, name)
}

func baseName(name string) string { return text.OneLine(filepath.Base(realPath(name))) }

// addNew adds what the list lacks, under a name that is free.
func addNew(list []results.Given, more ...results.Given) []results.Given {
	taken := map[[2]string][]results.Source{}
	for _, g := range list {
		taken[[2]string{g.Problem, g.Name}] = g.Sources
	}
	for _, g := range more {
		for n, name := 2, g.Name; ; n++ {
			sources, found := taken[[2]string{g.Problem, g.Name}]
			if !found {
				list, taken[[2]string{g.Problem, g.Name}] = append(list, g), g.Sources
			}
			if !found || reflect.DeepEqual(sources, g.Sources) {
				break
			}
			g.Name = fmt.Sprintf("%s (%d)", name, n)
		}
	}
	return list
}

// eachCodeFile is sourcesOf for code alone, with no limit on all the files together.
func eachCodeFile(files []submission.File) (sources []results.Source) {
	for _, f := range files {
		if syntax.ForReading(f.Path) != nil {
			sources = append(sources, sourceOf(f, results.MostCode, results.MostCode))
		}
	}
	return sources
}

// readKnown reads one file as one source, and a folder or archive as a class.
func readKnown(name string, list []results.Problem) (known []results.Given, err error) {
	add := func(id string, files []submission.File) {
		known = append(known, shareOut(path.Join(baseName(name), id), files, list)...)
	}
	if info, err := os.Stat(name); err != nil || !info.IsDir() && !archive.Named(name) {
		source, err := submission.Read(name)
		if err == nil {
			add("", source.Files)
		}
		return known, err
	}
	if outdir.IsOutput(name) {
		return knownFromResults(name, list)
	}
	download, err := intake.Open(name)
	if err != nil {
		return nil, err
	}
	defer download.Close() //nolint:errcheck // only read
	for _, s := range download.Submissions {
		files, err := cleanFiles(s)
		if err != nil && !isUnusable(err) {
			return nil, err
		}
		add(s.ID, files)
	}
	return known, nil
}

// knownFromResults takes the students of an earlier output folder. Work for a problem that has another name now goes to all.
func knownFromResults(folder string, list []results.Problem) (known []results.Given, err error) {
	earlier, students, err := results.Read(filepath.Join(folder, outdir.Results))
	if err != nil {
		return nil, err
	}
	for s, err := range students {
		if err != nil {
			return nil, err
		}
		for i, sources := range s.Sources {
			g := results.Given{Name: path.Join(baseName(folder), s.ID), Problem: earlier.Problems[i].Name}
			if !slices.ContainsFunc(list, func(p results.Problem) bool { return p.Name == g.Problem }) {
				if len(earlier.Problems) > 1 {
					g.Name += "/" + g.Problem
				}
				g.Problem = ""
			}
			g.Sources = slices.DeleteFunc(sources, func(s results.Source) bool { return syntax.ForReading(s.Path) == nil })
			if len(g.Sources) > 0 {
				known = append(known, g)
			}
		}
	}
	return known, nil
}

// shareOut gives a known source's files to the problems as a student's are given. If no problem matches any, all get all.
func shareOut(name string, files []submission.File, list []results.Problem) (known []results.Given) {
	add := func(problem string, files []submission.File) {
		if sources := eachCodeFile(files); len(sources) > 0 {
			known = append(known, results.Given{Name: name, Problem: problem, Sources: sources})
		}
	}
	if len(list) > 1 {
		var a assignment.Assignment
		for _, p := range list {
			a.Parts = append(a.Parts, assignment.Part{Problem: &problems.Problem{Name: p.Name}, Match: p.Match})
		}
		if shares, err := a.Split(files); err == nil {
			for i, part := range shares.Parts {
				add(list[i].Name, part)
			}
		}
	}
	if len(known) == 0 {
		add("", files)
	}
	return known
}

// givenBy returns the code in a problem that students may have: all that it names but its solutions, and what its statement shows.
func givenBy(p *problems.Problem) (given []results.Given) {
	programs, others := spec.NamedPaths(p)
	solutions := []string{""}
	for _, s := range p.Submissions {
		solutions = append(solutions, s.Path)
	}
	if p.Reference != nil {
		solutions = append(solutions, p.Reference.Path)
	}
	named := slices.Concat(programs, others, []string{"attachments"})
	slices.Sort(named)
	var files []submission.File
	for _, name := range slices.Compact(named) {
		if !slices.Contains(solutions, name) {
			files = append(files, codeUnder(p, name, solutions)...)
		}
	}
	if statement, err := fs.ReadFile(p.FS, p.Statement); err == nil {
		files = append(files, codeBlocks(string(statement))...)
	}
	if sources := eachCodeFile(files); len(sources) > 0 {
		given = append(given, results.Given{Name: p.Name, Problem: p.Name, Sources: sources})
	}
	return given
}

// solutionsOf returns the code of a problem's reference and listed solutions.
func solutionsOf(p *problems.Problem) (solutions []results.Given) {
	add := func(name, label string) {
		if sources := eachCodeFile(codeUnder(p, name, nil)); len(sources) > 0 {
			solutions = append(solutions, results.Given{Name: text.OneLine(label), Problem: p.Name, Sources: sources})
		}
	}
	if p.Reference != nil {
		add(p.Reference.Path, "the reference")
	}
	for _, s := range p.Submissions {
		add(s.Path, "the listed solution "+s.Path)
	}
	return solutions
}

// codeUnder reads the code in a file or folder of a problem, but for some files.
func codeUnder(p *problems.Problem, name string, but []string) (files []submission.File) {
	// Loading has checked the paths, and a file that cannot be read now fails where it is needed.
	_ = fs.WalkDir(p.FS, name, func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && syntax.ForReading(file) != nil && !slices.Contains(but, file) {
			data, _ := fs.ReadFile(p.FS, file)
			files = append(files, submission.File{Path: file, Data: data})
		}
		return nil
	})
	return files
}

// codeBlocks returns the fenced blocks of Markdown that name a language.
func codeBlocks(markdown string) (files []submission.File) {
	for i, block := range strings.Split(markdown, "```") {
		label, code, _ := strings.Cut(block, "\n")
		label = strings.ToLower(strings.TrimSpace(label))
		name := "statement." + label
		if language := syntax.ByID(label); language != nil {
			name = "statement" + language.Extensions[0]
		}
		if i%2 == 1 {
			files = append(files, submission.File{Path: name, Data: []byte(code)})
		}
	}
	return files
}
