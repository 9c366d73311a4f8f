package cargo

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/base/lists"
	"grader/internal/judge/unittest"
	"grader/internal/lang/rust"
	"grader/internal/submission"
)

// take moves the student's files to their places in the teacher's package. They may be a whole package, or a few of its files.
func take(s *unittest.Suite, source *submission.Source) []submission.File {
	home := packageOf(s)
	files := lists.Filter(source.Files, func(f submission.File) bool { return !unittest.HasPart(f.Path, "target") })
	whole := lists.Map(files, func(f submission.File) submission.File { // src may be the one folder that was handed in
		f.Path = path.Join(source.Folder, f.Path)
		return f
	})
	if top, found := topOf(whole, home); found {
		files = lists.Map(whole, func(f submission.File) submission.File {
			if below, inside := strings.CutPrefix("./"+f.Path, top); inside {
				f.Path = path.Join(home, below)
			}
			return f
		})
	} else {
		files = placeLoose(s, files, home)
	}
	joined := !rust.OnlyTests(s.File.Path, s.File.Data)
	files = slices.DeleteFunc(files, func(f submission.File) bool {
		isTeachers := slices.ContainsFunc(s.Files(), func(own submission.File) bool { return own.Path == f.Path })
		amongTests := isRust(f.Path) && fspath.Within(f.Path, path.Join(home, "tests"))
		return (isTeachers || amongTests) && (!joined || f.Path != s.File.Path) ||
			f.Path == path.Join(home, "build.rs") || f.Path == besideCode(s)
	})
	hasManifest := func(f submission.File) bool { return f.Path == path.Join(home, manifest) }
	if !slices.ContainsFunc(slices.Concat(files, s.Support), hasManifest) {
		plain := fmt.Sprintf("[package]\nname = %q\nedition = \"2021\"\n", crateUsed(s.File))
		files = append(files, submission.File{Path: path.Join(home, manifest), Data: []byte(plain)})
	}
	return files
}

// packageOf returns the folder of the package that the tests belong to.
func packageOf(s *unittest.Suite) string {
	if i := slices.IndexFunc(s.Support, func(f submission.File) bool { return isManifest(f.Path) }); i >= 0 {
		return path.Dir(s.Support[i].Path)
	}
	for _, folder := range []string{"/src/", "/tests/"} {
		if top, _, found := strings.Cut("./"+s.File.Path, folder); found {
			return path.Clean(top)
		}
	}
	return "."
}

// topOf returns the student's folder that holds src, as in ./hw1/. Of several, that is the one named as the teacher's, or the outermost.
func topOf(files []submission.File, home string) (top string, found bool) {
	var tops []string
	for _, f := range files {
		if above, _, inside := strings.Cut("./"+f.Path, "/src/"); inside && isRust(f.Path) {
			tops = append(tops, above+"/")
		}
	}
	if len(tops) == 0 {
		return "", false
	}
	if i := slices.IndexFunc(tops, func(top string) bool { return home != "." && path.Base(top) == path.Base(home) }); i >= 0 {
		return tops[i], true
	}
	return slices.MinFunc(tops, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") }), true
}

// placeLoose serves files that came without src. They go beside tests that lie within the crate, and else into src.
func placeLoose(s *unittest.Suite, files []submission.File, home string) []submission.File {
	src, folder := path.Join(home, "src"), path.Dir(s.File.Path)
	work := lists.Filter(files, func(f submission.File) bool { return isRust(f.Path) && !rust.OnlyTests(f.Path, f.Data) })
	joined, inCrate := !rust.OnlyTests(s.File.Path, s.File.Data), fspath.Within(s.File.Path, src)
	declared := func(f submission.File) bool { return tokens(s.File).Holds("mod", fspath.Stem(f.Path), ";") }
	if !joined && !inCrate && !slices.ContainsFunc(work, declared) {
		folder = src
	}
	isRoot := func(f submission.File) bool { return f.Path == "lib.rs" || f.Path == "main.rs" }
	if inCrate && slices.ContainsFunc(work, isRoot) {
		folder = src
	}
	return lists.Map(files, func(f submission.File) submission.File {
		alone := len(work) == 1 && f.Path == work[0].Path
		isNamed := tokens(s.File).Holds(fspath.Stem(f.Path), "::")
		keepsName := inCrate && (isNamed || isRoot(f))
		switch {
		case alone && joined && !isNamed:
			f.Path = s.File.Path
		case alone && folder == src && !keepsName:
			f.Path = path.Join(src, "lib.rs")
		case inCrate && strings.HasSuffix(folder, "/"+strings.TrimSuffix(f.Path, ".rs")):
			f.Path = folder + ".rs"
		default:
			f.Path = path.Join(folder, f.Path)
		}
		return f
	})
}

// crateUsed returns the first crate that the tests use, other than Rust's own.
func crateUsed(tests submission.File) string {
	code, name := tokens(tests), ""
	for i, t := range code {
		isOwn := t.Is("std", "core", "alloc", "crate", "self", "super") || code.Holds("mod", t.Text)
		if (code.Are(i-1, "use") || code.Are(i-2, "extern", "crate")) && !isOwn {
			name = cmp.Or(name, t.Text)
		}
	}
	return cmp.Or(name, "work")
}
