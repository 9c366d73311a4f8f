package unittest

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// Layout tells the files that serve some tests from the code that they test.
type Layout struct{ packages []string }

// LayoutOf reads the packages that a file of tests imports or lies in.
func LayoutOf(f submission.File) Layout {
	language := LanguageOf(f.Path)
	if language == nil {
		return Layout{}
	}
	o := language.Outline(string(f.Data))
	names := strings.ToLower(strings.Join(append(o.Imports, o.Package), "."))
	return Layout{strings.FieldsFunc(names, func(r rune) bool { return r == '.' || r == '/' })}
}

// ForTesting reports whether a file's folder or name shows that it serves the tests, and is no solution.
func (l Layout) ForTesting(file string) bool {
	stem := fspath.Stem(file)
	return l.InTestFolder(file) || strings.Contains(stem, "Test") ||
		slices.ContainsFunc(strings.Split(stem, "_"), func(word string) bool { return strings.HasPrefix(word, "test") })
}

// InTestFolder reports whether a file lies in a folder that holds tests and nothing else.
// A name such as mytests counts too, unless it is a package of the tested code, such as contests.
func (l Layout) InTestFolder(file string) bool {
	return slices.ContainsFunc(strings.Split(strings.ToLower(path.Dir(file)), "/"), func(folder string) bool {
		start, ends := strings.CutSuffix(folder, "tests")
		ownWord := start == "" || start == "unit" || strings.HasSuffix(start, "_")
		holdsTests := ends && (ownWord || !slices.Contains(l.packages, folder))
		return folder == "test" || folder == "hidden" || holdsTests
	})
}

// Uses returns a function that reports whether a file of tests needs another in its folder.
// That calls read only for a language whose files do not name each other.
func Uses(f submission.File, read func(name string) []byte) func(other string) bool {
	language := LanguageOf(f.Path)
	if language == nil {
		return func(string) bool { return false }
	}
	code, _ := language.Tokenize(string(f.Data))
	imports, own := ImportsOf(language, string(f.Data)), supportFor(language.ID)
	return func(other string) bool {
		base, stem, alike := path.Base(other), fspath.Stem(other), syntax.ByExtension(other) == language
		if own.SharesNames != nil && alike {
			return own.SharesNames(code, string(read(other)))
		}
		isImported := slices.ContainsFunc(imports, func(name string) bool {
			isModule := slices.Contains(strings.Split(name, "."), stem) || path.Base(name) == stem+".h"
			return path.Base(name) == base || alike && isModule
		})
		return isImported || own.Names != nil && slices.ContainsFunc(code, func(t syntax.Token) bool { return own.Names(t, other, alike) })
	}
}

// Around lists what a framework loads unasked with a file of tests, and the folder in which the file may find data, or "".
func (l Layout) Around(file string) (unasked []string, dataFolder string) {
	if language := LanguageOf(file); language != nil && supportFor(language.ID).Around != nil {
		return supportFor(language.ID).Around(file, l)
	}
	return nil, ""
}

// NamesFile reports whether a token is a string that ends in a file's name.
func NamesFile(t syntax.Token, file string) bool {
	return t.Kind == syntax.Literal && path.Base(t.Unquoted()) == path.Base(file)
}

// HasPart reports whether one of some names is a part of a path.
func HasPart(file string, names ...string) bool {
	return slices.ContainsFunc(strings.Split(file, "/"), func(part string) bool { return slices.Contains(names, part) })
}

// Take returns the student's files that are built, where the tests expect them.
func (s *Suite) Take(source *submission.Source) []submission.File {
	support := s.Framework().Support()
	if support.Take != nil {
		return support.Take(s, source)
	}
	files := slices.Clone(source.Files)
	name, needsFolder := path.Base(cmp.Or(source.Folder, source.Name)), support.NeedsFolder
	if needsFolder != nil && needsFolder(s, name, files) {
		for i, f := range files {
			files[i].Path = path.Join(name, f.Path)
		}
	}
	if support.Narrow != nil {
		files = support.Narrow(s, files)
	}
	layout := LayoutOf(s.File)
	return slices.DeleteFunc(files, func(f submission.File) bool { return s.ignores(f, layout) })
}

// ignores reports whether a student's file could stand in for the teacher's tests or for a framework.
func (s *Suite) ignores(f submission.File, layout Layout) bool {
	base, isCode := path.Base(f.Path), syntax.ByExtension(f.Path) != nil
	amongTests := isCode && layout.InTestFolder(s.File.Path) && layout.InTestFolder(f.Path)
	replaces := func(own submission.File) bool {
		return own.Path == f.Path || isCode && path.Base(own.Path) == base && !isPerFolder(base)
	}
	return amongTests || HasPart(f.Path, DriverFolder) || slices.ContainsFunc(s.Files(), replaces) || StandsIn(f)
}

// StandsIn reports whether a student's file could pass for a part of some framework.
func StandsIn(f submission.File) bool {
	return slices.ContainsFunc(families, func(family *Family) bool { return family.StandsIn != nil && family.StandsIn(f) })
}
