package submission

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/base/text"
	"grader/internal/lang/syntax"
	"grader/internal/submission/archive"
	"grader/internal/submission/junk"
)

// FromFiles makes a Source of files as they were handed in. It unpacks
// archives, and drops leftovers and a wrapping folder.
func FromFiles(name string, files []File) (*Source, error) {
	return fromFiles(name, files, nil)
}

// Unpack opens the archives among files as FromFiles does, but keeps every
// folder's name, so that a caller can share the files out among problems. An
// archive beside source files stays packed, as it may be for another problem.
func Unpack(name string, files []File) ([]File, error) {
	c := cleaner{name: name, sizeLeft: MaxSize}
	packed := func(f File) bool { return archive.Named(f.Path) || archive.Is(f.Data) }
	if c.hasSource(files) || !slices.ContainsFunc(files, packed) {
		return files, nil
	}
	files, err := c.clean(files, 0)
	return append(files, c.aside...), err
}

// fromFiles also notes what its caller has already ignored.
func fromFiles(name string, files []File, ignored []string) (*Source, error) {
	name = archive.DecodeName(name)
	c := cleaner{name: name, sizeLeft: MaxSize, ignored: ignored}
	files, err := c.clean(files, 0)
	if err != nil {
		return nil, err
	}
	c.ignored = slices.DeleteFunc(c.ignored, func(file string) bool { return strings.HasPrefix(path.Base(file), ".git") })
	slices.Sort(c.ignored)
	c.ignored = slices.Compact(c.ignored)
	if len(files) == 0 && len(c.ignored) > 0 {
		return nil, Unusable("%s holds no program, only %s", name, text.List(c.ignored))
	}
	s := &Source{Name: name, unopened: c.unopened, Aside: c.aside}
	var folder string
	s.Files, folder = withoutCommonFolder(files)
	s.Folder = folder
	sortFiles(s.Files)
	for i, f := range s.Aside {
		s.Aside[i].Path = strings.TrimPrefix(f.Path, folder+"/")
	}
	if err := s.check(); err != nil {
		return nil, err
	}
	if len(c.unpacked) > 0 {
		s.Notes = append(s.Notes, "unpacked "+text.List(c.unpacked))
	}
	if folder != "" {
		s.Notes = append(s.Notes, "looked inside the folder "+text.List([]string{folder}))
	}
	if len(c.ignored) > 0 {
		s.Notes = append(s.Notes, "ignored "+text.List(c.ignored))
	}
	return s, nil
}

func (s *Source) check() error {
	if len(s.Files) > MaxFiles {
		return Unusable("%s holds %d files; a submission may hold %d", s.Name, len(s.Files), MaxFiles)
	}
	if len(s.Files) == 0 {
		return Unusable("%s is empty", s.Name)
	}
	var size int
	paths := map[string]bool{}
	for _, f := range s.Files {
		// A folder sorts before what it holds.
		for p := f.Path; p != "."; p = path.Dir(p) {
			if paths[p] {
				return Unusable("%s holds %q twice", s.Name, p)
			}
		}
		paths[f.Path] = true
		size += len(f.Data)
	}
	if size > MaxSize {
		return tooLarge(s.Name)
	}
	return nil
}

type cleaner struct {
	name              string
	sizeLeft          int64 // for all archives together
	entries           int
	ignored, unpacked []string
	aside             []File
	unopened          error    // see Source
	course            []string // the extensions of a course's own languages, once they are known
}

func (c *cleaner) clean(given []File, depth int) ([]File, error) {
	var files, archives []File
	for _, f := range given {
		f.Path = path.Clean(strings.ReplaceAll(archive.DecodeName(f.Path), `\`, "/"))
		switch {
		case !fs.ValidPath(f.Path) || f.Path == "." || strings.ContainsRune(f.Path, 0):
			return nil, Unusable("%s: the name %q leads outside its folder", c.name, f.Path)
		case len(f.Path) > maxPath:
			return nil, Unusable("%s holds a name of more than %d bytes", c.name, maxPath)
		case junk.Leftover(f.Path, false) && (len(given) > 1 || f.Path != c.name):
			c.ignore(f.Path)
		case archive.Named(f.Path), path.Ext(f.Path) == "" && archive.Is(f.Data):
			archives = append(archives, f)
		default:
			files = append(files, f)
		}
	}
	files = c.withoutByProducts(files)
	if c.hasSource(files) { // an archive beside the sources is an older copy, or starter code
		for _, a := range archives {
			c.ignored = append(c.ignored, a.Path)
		}
		c.aside = append(c.aside, archives...)
		return files, nil
	}
	alone := len(files) == 0 && len(archives) == 1
	optional := slices.ContainsFunc(files, MayBeSource) // InCourse may yet find that the archives are not needed
	for _, a := range archives {
		asideBefore := len(c.aside)
		inner, err := c.unpack(a, depth)
		if err != nil && optional {
			files, c.unopened = append(files, a), err
			continue
		}
		if err != nil {
			return nil, err
		}
		if depth > 0 || a.Path != c.name {
			c.unpacked = append(c.unpacked, a.Path)
		}
		if !alone {
			putUnder(a.Path, inner)
			putUnder(a.Path, c.aside[asideBefore:])
		}
		files = append(files, inner...)
	}
	return files, nil
}

func putUnder(folder string, files []File) {
	for i := range files {
		files[i].Path = folder + "/" + files[i].Path
	}
}

func (c *cleaner) unpack(a File, depth int) ([]File, error) {
	if depth >= maxNesting {
		return nil, Unusable("%s holds archives within archives, more than %d deep", c.name, maxNesting)
	}
	limits := archive.Limits{Entries: maxEntries, FileSize: MaxSize, TotalSize: c.sizeLeft}
	entries, err := archive.List(bytes.NewReader(a.Data), int64(len(a.Data)), limits)
	if err != nil {
		return nil, Unusable("%s %v", a.Path, err)
	}
	c.entries += len(entries)
	if c.entries > maxEntries {
		return nil, Unusable("%s holds more than %d files", c.name, maxEntries)
	}
	var environments []string
	for _, e := range entries {
		if len(e.Path) > maxPath {
			return nil, Unusable("%s holds a name of more than %d bytes", c.name, maxPath)
		}
		if slices.Contains(junk.EnvironmentMarks, path.Base(e.Path)) && path.Dir(e.Path) != "." {
			environments = append(environments, path.Dir(e.Path))
		}
	}
	environments = environments[:min(len(environments), 100)]
	var files []File
	for _, e := range entries {
		// What is ignored is never unpacked, so the links of a virtual environment do no harm.
		if !errors.Is(e.Err, archive.ErrEscapes) {
			if i := slices.IndexFunc(environments, func(folder string) bool { return fspath.Within(e.Path, folder) }); i >= 0 {
				c.ignored = append(c.ignored, environments[i])
				continue
			}
			if junk.Leftover(e.Path, false) {
				c.ignore(e.Path)
				continue
			}
		}
		c.sizeLeft -= e.Size
		if e.Err == nil && c.sizeLeft < 0 {
			return nil, tooLarge(c.name)
		}
		data, err := e.Read()
		if err != nil {
			return nil, Unusable("%s is refused: %v", a.Path, err)
		}
		files = append(files, File{Path: e.Path, Data: data, Executable: e.Executable})
	}
	return c.clean(files, depth+1)
}

// ignore records a leftover, or the outermost leftover folder that it lies in.
func (c *cleaner) ignore(file string) {
	for folder := path.Dir(file); folder != "." && junk.Leftover(folder, true); folder = path.Dir(folder) {
		file = folder
	}
	c.ignored = append(c.ignored, file)
}

// withoutByProducts drops compiled programs and build folders. They may be the work itself, so they go only if source files remain.
func (c *cleaner) withoutByProducts(files []File) []File {
	problems := map[string]bool{} // a repository may carry a copy of the problem, with its drivers and samples
	for _, f := range files {
		if path.Base(f.Path) == "problem.yaml" && path.Dir(f.Path) != "." {
			problems[path.Dir(f.Path)] = true
		}
	}
	_, wrapping := withoutCommonFolder(files)
	var kept []File
	var dropped []string
	for _, f := range files {
		cause := ""
		if slices.Contains([]string{".class", ".jar", ".exe"}, strings.ToLower(path.Ext(f.Path))) {
			cause = f.Path
		}
		for folder := path.Dir(f.Path); len(folder) > len(wrapping) && folder != "."; folder = path.Dir(folder) {
			if slices.Contains([]string{"build", "out", "target", "dist", "obj", "Debug", "Release", "x64"}, path.Base(folder)) &&
				!declaresPackage(f, path.Base(folder)) || problems[folder] {
				cause = folder
			}
		}
		if cause == "" {
			kept = append(kept, f)
		} else {
			dropped = append(dropped, cause)
		}
	}
	if len(dropped) == 0 || !c.hasSource(kept) {
		return files
	}
	c.ignored = append(c.ignored, dropped...)
	return kept
}

// declaresPackage reports whether a Java or Go file is in a package of that name, so that its folder is no build's.
func declaresPackage(f File, name string) bool {
	l := syntax.ByExtension(f.Path)
	return l != nil && slices.Contains(strings.Split(l.Outline(string(f.Data)).Package, "."), name)
}

func (c *cleaner) hasSource(files []File) bool {
	return slices.ContainsFunc(files, func(f File) bool { return syntax.ByExtension(f.Path) != nil || c.inCourseLanguage(f) })
}

// withoutCommonFolder takes off the folder that all files share, and returns it.
func withoutCommonFolder(files []File) ([]File, string) {
	if len(files) == 0 {
		return nil, ""
	}
	folder := path.Dir(files[0].Path)
	for _, f := range files {
		for folder != "." && !strings.HasPrefix(f.Path, folder+"/") {
			folder = path.Dir(folder)
		}
	}
	files = slices.Clone(files)
	if folder == "." {
		return files, ""
	}
	for i := range files {
		files[i].Path = files[i].Path[len(folder)+1:]
	}
	return files, folder
}

// InFolder returns the files as they would lie in a folder.
func InFolder(folder string, files []File) []File {
	moved := slices.Clone(files)
	for i, f := range moved {
		moved[i].Path = path.Join(folder, f.Path)
	}
	return moved
}
