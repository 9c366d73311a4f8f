// Package cargo holds Rust's #[test]. The compiler is called as cargo test would call it; internal/lang/rust plans that.
package cargo

import (
	"embed"
	"fmt"
	"path"
	"slices"
	"strings"

	"grader/internal/judge/unittest"
	"grader/internal/lang/rust"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

//go:embed frameworks.yaml drivers
var embedded embed.FS

// Family is the one framework.
var Family = &unittest.Family{
	Files: embedded,
	Own: &unittest.Support{
		Claims:     claims,
		Reduce:     reduce,
		Brings:     brings,
		IsSettings: isManifest,
		Take:       take,
		Arrange:    arrange,
	},
}

const manifest = "Cargo.toml"

func isManifest(file string) bool { return path.Base(file) == manifest }

func isRust(file string) bool { return path.Ext(file) == ".rs" }

func tokens(f submission.File) syntax.Tokens { return unittest.Tokenize("rust", string(f.Data)) }

func claims(_ unittest.Project, f submission.File) string {
	if !isRust(f.Path) {
		return ""
	}
	// A file among tests may make them with a macro from elsewhere.
	if code := tokens(f); code.Holds("test", "]") || rust.OnlyTests(f.Path, f.Data) && path.Base(f.Path) != "mod.rs" {
		return "cargo"
	}
	return ""
}

// reduce cuts no single test, since only a run shows where one comes from.
func reduce(f submission.File, _ []string) submission.File {
	if !rust.OnlyTests(f.Path, f.Data) {
		f.Data = rust.TestsIn(f.Data)
	}
	return f
}

// brings lists the manifests above a file of tests, the modules of helpers that it declares, and the files that those compile in.
func brings(p unittest.Project, tests submission.File) (all []string) {
	add := func(name string) {
		if name != tests.Path && !slices.Contains(all, name) && p.Offers(name, tests.Path) {
			all = append(all, name)
		}
	}
	for i, f := 0, tests; ; i, f = i+1, p.Read(all[i]) {
		code, folder := tokens(f), path.Dir(f.Path)
		for at, t := range code {
			var names []string
			if module := code.Get(at + 1).Text; t.Is("mod") && code.Are(at+2, ";") {
				for _, below := range []string{folder, strings.TrimSuffix(f.Path, ".rs")} {
					names = append(names, path.Join(below, module+".rs"), path.Join(below, module, "mod.rs"))
				}
			} else if code.Are(at, "path", "=") && code.Are(at-1, "[") {
				names = []string{path.Join(folder, code.Get(at+2).Unquoted())}
			} else if strings.HasPrefix(t.Text, "include") && code.Are(at+1, "!", "(") {
				names = []string{path.Join(folder, code.Get(at+3).Unquoted())}
			}
			for _, name := range names {
				if isRust(f.Path) && (!isRust(name) || rust.OnlyTests(name, p.Read(name).Data)) { // or else the student writes it
					add(name)
				}
			}
		}
		if i == len(all) {
			break
		}
	}
	for folder := tests.Path; folder != "."; {
		folder = path.Dir(folder)
		add(path.Join(folder, manifest))
	}
	return all
}

// arrange adds the teacher's files. Tests that share a file with code are put beside the student's version of that file.
func arrange(s *unittest.Suite, h *submission.Harnessed, files []submission.File) []string {
	h.Entry, h.Uses = s.File.Path, nil
	if !rust.OnlyTests(s.File.Path, s.File.Data) {
		h.Entry = besideCode(s)
		h.Files[0].Path = h.Entry
	}
	rows := ""
	for _, trick := range tricks(files) {
		rows += "[" + unittest.Quoted(trick.Reason, trick.Kind) + "], "
	}
	h.Runner = &submission.Runner{Module: s.File.Path, Doubts: rows}
	return nil
}

// besideCode ends in the file's own name, by which messages about hidden tests are known.
func besideCode(s *unittest.Suite) string {
	return path.Join(path.Dir(s.File.Path), "tests-of-"+path.Base(s.File.Path))
}

// tricks finds the macros that take the place of an assertion, and an == that is always true.
func tricks(files []submission.File) (found []unittest.Trick) {
	assertions := strings.Fields("assert assert_eq assert_ne debug_assert debug_assert_eq debug_assert_ne matches panic unreachable")
	for _, f := range files {
		code := tokens(f)
		for i, t := range code {
			place := fmt.Sprintf("%s:%d", f.Path, t.Line)
			if t.Is(assertions...) && (code.Are(i-2, "macro_rules", "!") || code.Are(i-1, "as")) {
				found = append(found, unittest.Trick{Reason: place + " replaces " + t.Text + "!, which tests use", Kind: "replaces " + t.Text})
			}
			if code.Are(i, "fn", "eq", "(") && code.Are(code[i+2].Close+1, "->", "bool", "{", "true", "}") {
				found = append(found, unittest.Trick{Reason: place + ": eq agrees with any value, so the tests prove nothing", Kind: "eq"})
			}
		}
	}
	return found
}
