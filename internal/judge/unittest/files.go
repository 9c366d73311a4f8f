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
	language := languageOf(f.Path)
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

// languageOf takes a header for C++, as tests may lie in one.
func languageOf(file string) *syntax.Language {
	if slices.Contains([]string{".h", ".hpp", ".hh"}, path.Ext(file)) {
		return syntax.ByID("cpp")
	}
	return syntax.ByExtension(file)
}

// InTestFolder reports whether a file lies in a folder that holds tests and nothing else.
// A name such as mytests counts too, unless it is a package of the tested code, such as contests.
func (l Layout) InTestFolder(file string) bool {
	return slices.ContainsFunc(strings.Split(strings.ToLower(path.Dir(file)), "/"), func(folder string) bool {
		start, ends := strings.CutSuffix(folder, "tests")
		ownWord := start == "" || start == "unit" || strings.HasSuffix(start, "_")
		return folder == "test" || folder == "hidden" || ends && (ownWord || !slices.Contains(l.packages, folder))
	})
}

// Uses returns a function that reports whether a file of tests needs another in its folder. That calls read only for Go,
// whose files do not name each other.
func Uses(f submission.File, read func(name string) []byte) func(other string) bool {
	language := languageOf(f.Path)
	if language == nil {
		return func(string) bool { return false }
	}
	code, _ := language.Tokenize(string(f.Data))
	imports := importsOf(language, string(f.Data))
	return func(other string) bool {
		base, stem, alike := path.Base(other), fspath.Stem(other), syntax.ByExtension(other) == language
		if language.ID == "go" {
			return alike && goUses(code, string(read(other)))
		}
		return slices.ContainsFunc(imports, func(name string) bool {
			return alike && slices.Contains(strings.Split(name, "."), stem) || path.Base(name) == base || alike && path.Base(name) == stem+".h"
		}) || slices.ContainsFunc(code, func(t syntax.Token) bool {
			return language.ID == "java" && alike && t.Text == stem || (language.ID == "python" || language.ID == "java" && !alike) && t.Kind == syntax.Literal && path.Base(t.Unquoted()) == base
		})
	}
}

// goUses reports whether code mentions a name that only the other file declares, or the other is there to set the tests up.
func goUses(code syntax.Tokens, other string) bool {
	wanted := goNames(tokens("go", other))
	if wanted["TestMain"] && len(findGo(other)) == 0 {
		return true
	}
	for name := range goNames(code) {
		delete(wanted, name)
	}
	for i, t := range code {
		if code.Are(i+1, ":=") || code.Are(i+1, ":", "=") {
			delete(wanted, t.Text)
		}
	}
	return slices.ContainsFunc(code, func(t syntax.Token) bool { return t.Kind == syntax.Word && t.Text != "_" && wanted[t.Text] })
}

// goNames is the set of names that a file declares for its package.
func goNames(code syntax.Tokens) map[string]bool {
	names := map[string]bool{}
	for i, t := range code {
		switch next := code.Get(i + 1); {
		case t.Depth > 0 || !t.Is("func", "var", "const", "type"):
		case !next.Is("("):
			names[next.Text] = true
		case !t.Is("func"):
			for j := i + 2; j < next.Close; j++ {
				if code[j].First && code[j].Depth == 1 {
					names[code[j].Text] = true
				}
			}
		}
	}
	return names
}

// Take returns the student's files that are built, where the tests expect them.
func (s *Suite) Take(source *submission.Source) []submission.File {
	files := slices.Clone(source.Files)
	if name := path.Base(cmp.Or(source.Folder, source.Name)); s.Framework().Language == "python" && s.namesFolder(name, files) {
		for i, f := range files {
			files[i].Path = path.Join(name, f.Path)
		}
	}
	layout := LayoutOf(s.File)
	return slices.DeleteFunc(files, func(f submission.File) bool { return s.ignores(f, layout) })
}

// namesFolder reports whether Python code expects files in the folder that they lost by being handed in as all there is.
func (s *Suite) namesFolder(name string, files []submission.File) bool {
	has := func(file string) bool {
		return slices.ContainsFunc(files, func(f submission.File) bool { return f.Path == file })
	}
	isPackage := has("__init__.py") && !has(name+".py")
	if isPackage && slices.ContainsFunc(files, importsRelatively) {
		return true
	}
	return slices.ContainsFunc(importsOf(syntax.ByID("python"), string(s.File.Data)), func(module string) bool {
		inner, within := strings.CutPrefix(module, name+".")
		return module == name && isPackage || within && (isPackage || has(inner+".py"))
	}) || slices.ContainsFunc(tokens("python", string(s.File.Data)), func(t syntax.Token) bool {
		inner, within := strings.CutPrefix(t.Unquoted(), name+"/")
		return t.Kind == syntax.Literal && within && has(inner)
	})
}

// importsRelatively reports a module, outside any folder, that imports from the package around it.
func importsRelatively(f submission.File) bool {
	isModule := path.Dir(f.Path) == "." && path.Ext(f.Path) == ".py" && f.Path != "__init__.py"
	return isModule && slices.Contains(syntax.Python(string(f.Data)).Imports, ".")
}

// ignores reports whether a student's file could stand in for the teacher's tests or for the framework.
func (s *Suite) ignores(f submission.File, layout Layout) bool {
	base, language := path.Base(f.Path), syntax.ByExtension(f.Path)
	parts := strings.Split(strings.TrimSuffix(f.Path, ".py"), "/")
	frameworks := []string{"pytest", "_pytest", "pluggy", "unittest", "gradescope_utils", "gtest", "gmock", "googletest", driverFolder}
	switch {
	case slices.Contains([]string{"conftest.py", "Test.java"}, base),
		f.Path == "__init__.py", strings.HasSuffix(base, "_test.go"),
		slices.ContainsFunc(parts, func(part string) bool { return slices.Contains(frameworks, part) }),
		layout.InTestFolder(s.File.Path) && layout.InTestFolder(f.Path) && language != nil,
		slices.ContainsFunc(s.Files(), func(own submission.File) bool {
			return own.Path == f.Path || path.Base(own.Path) == base && language != nil && base != "__init__.py"
		}):
		return true
	case language == nil || language.ID != "java":
		return false
	}
	name := language.Outline(string(f.Data)).Package + "."
	return slices.ContainsFunc([]string{"org.junit.", "junit.", "org.hamcrest.", "org.opentest4j."}, func(start string) bool { return strings.HasPrefix(name, start) })
}
