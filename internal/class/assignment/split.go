package assignment

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"grader/internal/build/program"
	"grader/runner"

	"github.com/bmatcuk/doublestar/v4"

	"grader/internal/base/fspath"
	"grader/internal/base/text"
	"grader/internal/submission"
	"grader/internal/submission/archive"
	"grader/internal/submission/junk"
)

const (
	maxNesting = 3
	maxEntries = 50000
)

// Shares is a student's files, shared out.
type Shares struct {
	Parts     [][]submission.File // for each part of the assignment
	Unclaimed []submission.File   // those that could be code, and that no part matches
	Documents []submission.File   // the others that no part matches
}

// None reports whether no file belongs to any problem.
func (s *Shares) None() bool {
	return !slices.ContainsFunc(s.Parts, func(files []submission.File) bool { return len(files) > 0 })
}

// Names lists files for a message.
func Names(files []submission.File) string {
	var paths []string
	for _, f := range files {
		paths = append(paths, f.Path)
	}
	return text.List(paths)
}

// Split gives each file to the parts that match it, and looks inside archives. An error says why one cannot be read.
func (a *Assignment) Split(files []submission.File) (*Shares, error) {
	s := &splitter{parts: a.Parts, Shares: Shares{Parts: make([][]submission.File, len(a.Parts))},
		sizeLeft: submission.MaxSize, entriesLeft: maxEntries}
	if len(a.Parts) == 1 && a.Parts[0].Match == nil {
		s.Parts[0] = files
		return &s.Shares, nil
	}
	for _, file := range files {
		if err := s.add(file, 0); err != nil {
			return nil, err
		}
	}
	return &s.Shares, nil
}

type splitter struct {
	Shares
	parts       []Part
	sizeLeft    int64
	entriesLeft int
}

func (s *splitter) add(file submission.File, depth int) error {
	if isClutter(file.Path) {
		return nil
	}
	// An archive named after one problem may hold them all, so what is inside decides.
	if archive.Named(file.Path) {
		return s.unpack(file, depth)
	}
	owners := s.owners(file.Path)
	for _, i := range owners {
		s.Parts[i] = append(s.Parts[i], file)
	}
	switch {
	case len(owners) > 0:
	case isDocument(file.Path):
		s.Documents = append(s.Documents, file)
	default:
		s.Unclaimed = append(s.Unclaimed, file)
	}
	return nil
}

// unpack treats an archive as a folder of the same name.
func (s *splitter) unpack(file submission.File, depth int) error {
	if depth >= maxNesting {
		return fmt.Errorf("%s is an archive within archives, more than %d deep", file.Path, maxNesting)
	}
	entries, err := archive.List(bytes.NewReader(file.Data), int64(len(file.Data)),
		archive.Limits{Entries: maxEntries, FileSize: submission.MaxSize, TotalSize: s.sizeLeft})
	if err != nil {
		return fmt.Errorf("%s %w", file.Path, err)
	}
	if s.entriesLeft -= len(entries); s.entriesLeft < 0 {
		return fmt.Errorf("%s holds more than %d files", file.Path, maxEntries)
	}
	for _, entry := range entries {
		if isClutter(entry.Path) {
			continue
		}
		if s.sizeLeft -= entry.Size; s.sizeLeft < 0 {
			return fmt.Errorf("%s is too large: a submission may hold %s", file.Path, text.Size(submission.MaxSize))
		}
		data, err := entry.Read()
		if err != nil {
			return fmt.Errorf("%s is refused: %w", file.Path, err)
		}
		inner := submission.File{Path: file.Path + "/" + entry.Path, Data: data, Executable: entry.Executable}
		if err := s.add(inner, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// owners returns the parts that match the file itself, or else the nearest folder around it.
func (s *splitter) owners(file string) (owners []int) {
	for name := strings.ToLower(file); name != "." && name != "/" && owners == nil; name = path.Dir(name) {
		for i, part := range s.parts {
			stem := strings.TrimSuffix(strings.TrimSuffix(name, path.Ext(name)), ".tar")
			if part.matches(name) || archive.Named(name) && part.matches(stem) {
				owners = append(owners, i)
			}
		}
	}
	return owners
}

func (p Part) matches(name string) bool {
	if extension := submission.Extension(name); extension != path.Ext(name) && p.matches(strings.TrimSuffix(name, path.Ext(name))) {
		return true // sum.py.txt
	}
	if p.Match == nil {
		return letters(path.Base(name)) == letters(p.Problem.Name) || letters(fspath.Stem(name)) == letters(p.Problem.Name)
	}
	return slices.ContainsFunc(p.Match, func(pattern string) bool { return doublestar.MatchUnvalidated("**/"+pattern, name) })
}

// letters makes two-cart, two_cart and TwoCart the same.
func letters(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || r == ' ' {
			return -1
		}
		return r
	}, strings.ToLower(name))
}

// isClutter recognises what tools leave, which must not make a problem look handed in. A name that leads outside is left to be refused.
func isClutter(file string) bool { return fs.ValidPath(file) && junk.Leftover(file, false) }

func isDocument(file string) bool {
	base := strings.ToLower(path.Base(file))
	extensions := []string{".md", ".pdf", ".doc", ".docx", ".hwp", ".png", ".jpg", ".jpeg", ".in", ".ans", ".yaml", ".yml", ".iml"}
	return strings.HasPrefix(base, "readme") || strings.HasPrefix(base, "license") || base == "makefile" ||
		slices.Contains(extensions, path.Ext(base))
}

// maxUnmatched bounds how many files a program is searched for.
const maxUnmatched = 100

// WhyHold gives the reason, if a part may have lost points only because a file went to no problem.
func (s *Shares) WhyHold(part int, result *runner.Result) string {
	own := s.Parts[part]
	if len(own) == 0 && len(s.Unclaimed) > 0 {
		return fmt.Sprintf("no file matches %s, but there is %s", result.Problem, Names(s.Unclaimed))
	}
	if result.Verdict != runner.CE && result.Verdict != runner.RE {
		return ""
	}
	needed := append(namedBy(own, s.Unclaimed), program.LackedMakefiles(result.BuildLog, slices.Concat(s.Unclaimed, s.Documents))...)
	if len(needed) == 0 {
		return ""
	}
	return fmt.Sprintf("%s fails, perhaps for lack of %s, which it does not match", result.Problem, Names(needed))
}

// namedBy returns those of the other files that a program names.
func namedBy(own, others []submission.File) []submission.File {
	return slices.DeleteFunc(slices.Clone(others[:min(len(others), maxUnmatched)]), func(other submission.File) bool {
		return !slices.ContainsFunc(own, func(f submission.File) bool { return text.Mentions(string(f.Data), fspath.Stem(other.Path)) })
	})
}
