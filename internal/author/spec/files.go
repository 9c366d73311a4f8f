package spec

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"grader/internal/submission"
	"grader/internal/submission/junk"
	"grader/problems"
)

var imageExtensions = []string{".png", ".jpg", ".jpeg", ".gif", ".svg"}

// fileSet gathers the paths that a problem needs.
type fileSet struct {
	fsys  fs.FS
	paths map[string]fs.FileMode
	err   error // the first
}

// NamedPaths lists the paths that a problem names besides its statement: those of its own programs, and the rest.
// A path is empty for what is absent or built in.
func NamedPaths(p *problems.Problem) (programs, others []string) {
	own := slices.Concat(p.Validators, p.Compare.Checkers)
	for _, single := range []*problems.Program{p.Reference, p.Generator, p.Interactor} {
		if single != nil {
			own = append(own, *single)
		}
	}
	for _, l := range p.Languages {
		others = append(others, l.Driver, l.Include)
		for _, jar := range l.Classpath {
			others = append(others, jar.File)
		}
	}
	others = append(others, p.Public...)
	for _, need := range p.Needs.Setup {
		others = append(others, need.Paths()...)
	}
	for _, listed := range p.Submissions {
		others = append(others, listed.Path)
	}
	for _, g := range p.Groups {
		for _, c := range g.Cases {
			for _, d := range c.AllData() {
				others = append(others, d.File)
			}
			if e, isEntry := c.Own.Data.(Entry); isEntry {
				others = append(others, e.Files...)
			}
			if c.Compare != nil {
				own = append(own, c.Compare.Checkers...)
			}
		}
	}
	for _, program := range own {
		programs = append(programs, program.Path)
	}
	return programs, others
}

func filesOf(p *problems.Problem) (map[string]fs.FileMode, error) {
	s := &fileSet{fsys: p.FS, paths: map[string]fs.FileMode{}}
	s.addStatement(p.Statement)
	programs, others := NamedPaths(p)
	for _, file := range programs {
		s.addProgram(file)
	}
	for _, file := range others {
		s.add(file)
	}
	return s.paths, s.err
}

// add takes a file, or a folder with all in it, following links. It reports whether the path is a new regular file.
func (s *fileSet) add(file string) bool {
	if _, seen := s.paths[file]; seen || file == "" || s.err != nil {
		return false
	}
	info, err := fs.Stat(s.fsys, file)
	s.err = err
	if err != nil || !info.IsDir() && !info.Mode().IsRegular() {
		return false
	}
	s.paths[file] = info.Mode()
	if info.IsDir() {
		var entries []fs.DirEntry
		entries, s.err = fs.ReadDir(s.fsys, file)
		for _, entry := range entries {
			if name := entry.Name(); !junk.Generated(name) {
				s.add(path.Join(file, name))
			}
		}
	}
	return !info.IsDir()
}

// addProgram takes one of the problem's own programs, with the headers and modules that building it reads.
func (s *fileSet) addProgram(file string) {
	if s.add(file) {
		_, _ = submission.ReadProgram(recordingFS{s}, file) // a program that is unusable here is copied all the same
	}
}

// recordingFS adds each file that is opened to a set.
type recordingFS struct{ set *fileSet }

func (w recordingFS) Stat(name string) (fs.FileInfo, error) { return fs.Stat(w.set.fsys, name) }

func (w recordingFS) Open(name string) (fs.File, error) {
	w.set.addIfFile(name)
	return w.set.fsys.Open(name)
}

func (s *fileSet) addIfFile(file string) {
	if info, err := fs.Stat(s.fsys, file); err == nil && info.Mode().IsRegular() {
		s.add(file)
	}
}

// addStatement takes the statement with the pictures that it shows.
func (s *fileSet) addStatement(file string) {
	if !s.add(file) {
		return
	}
	var statement []byte
	statement, s.err = fs.ReadFile(s.fsys, file)
	for word := range strings.FieldsFuncSeq(string(statement), func(r rune) bool { return strings.ContainsRune("(){}<>\"' \t\r\n", r) }) {
		if slices.Contains(imageExtensions, strings.ToLower(path.Ext(word))) {
			s.addIfFile(path.Join(path.Dir(file), word))
		}
	}
}

// OwnFiles lists the files and folders that a problem names, with "" for one that it lacks.
func OwnFiles(p *problems.Problem) []string {
	programs, others := NamedPaths(p)
	return slices.Concat([]string{cmp.Or(p.Spec, specFile), p.Statement}, programs, others)
}
