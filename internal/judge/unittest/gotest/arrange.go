package gotest

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"grader/internal/judge/unittest"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// arrangeGo puts the tests in the student's package, or beside it when they import it.
func arrangeGo(s *unittest.Suite, h *submission.Harnessed, files []submission.File) []string {
	wanted, external := strings.CutSuffix(outline(string(s.File.Data)).Package, "_test")
	work := files[max(0, slices.IndexFunc(files, func(f submission.File) bool { return outline(string(f.Data)).Package == wanted }))]
	folder, name := path.Dir(work.Path), cmp.Or(outline(string(work.Data)).Package, wanted)
	h.Work, h.Files, h.Uses = work.Path, nil, nil
	imported := importOf(wanted, string(s.File.Data))
	if external = external && imported != ""; external {
		h.Files = append(h.Files, submission.File{Path: path.Join(folder, "go.mod"), Data: []byte("module " + imported + "\n")})
	}
	for _, f := range files {
		o, code := outline(string(f.Data)), string(f.Data)
		if path.Dir(f.Path) == folder && o.Package == name {
			h.Files = append(h.Files, submission.File{Path: f.Path, Data: []byte(inPackage(code, wanted))})
		}
	}
	var tricks []unittest.Trick
	if !external {
		tricks = goTricks(s, h.Files)
	} else {
		folder, wanted = unittest.DriverFolder, "main"
	}
	start := "new(graderM).Run()"
	// Only the go command can provide these.
	standIns := strings.NewReplacer("*testing.M)", "*graderM)", "*testing.F", "*graderF", "testing.Testing()", "(testing.Testing() || true)")
	var data string
	for i, f := range s.Files() {
		if name := strings.TrimPrefix(f.Path, path.Dir(s.File.Path)+"/"); strings.HasPrefix(name, "testdata/") {
			data += fmt.Sprintf("%q: %q, ", name, f.Data)
			continue
		}
		code := standIns.Replace(inPackage(string(f.Data), wanted))
		if strings.Contains(code, "*graderM)") {
			start = "TestMain(new(graderM))"
		}
		if strings.Contains(code, "*graderM)") || strings.Contains(code, "*graderF") {
			code += "\nvar _ testing.T\n"
		}
		h.Files = append(h.Files, submission.File{Path: path.Join(folder, fmt.Sprintf("grader_tests%d.go", i)),
			Data: []byte("//line " + path.Base(f.Path) + ":1\n" + code)})
	}
	var table string
	for _, r := range runnables(string(s.File.Data)) {
		table += fmt.Sprintf("{Name: %q, F: %s}, ", r.name, r.run)
	}
	h.Entry = path.Join(folder, "grader_tests.go")
	return []string{"{{package}}", wanted, "{{tests}}", table, "{{start}}", start, "{{data}}", data,
		"{{doubts}}", unittest.TrickRows(tricks)}
}

// importOf returns the path by which a file imports a package, or "". A module's path need not end in its package's name.
func importOf(name, src string) (found string) {
	code, imports := unittest.Tokenize("go", src), outline(src).Imports
	selected := map[string]bool{}
	for i, t := range code {
		selected[t.Text] = selected[t.Text] || code.Are(i+1, ".")
	}
	for _, imported := range imports {
		base := goImportName(imported)
		before := code.Get(slices.IndexFunc(code, func(t syntax.Token) bool { return t.Kind == syntax.Literal && t.Unquoted() == imported }) - 1)
		renamed := before.Kind == syntax.Word && !before.Is("import")
		switch {
		case base == name, before.Is(name):
			return imported
		case !renamed && !selected[base]: // Go refuses an unused import, so the file knows this one by another name
			found = imported
		}
	}
	return found
}

// inPackage moves code to a package, and frees the name main for the driver. A test may still call the student's.
func inPackage(src, name string) string {
	code := unittest.Tokenize("go", src)
	local := regexp.MustCompile(`\bmain(, \w+)* :=|\bvar main\b|[(,] ?main [\w*\[]`).MatchString(src) // a variable has the name
	for i, t := range slices.Backward(code) {
		declared := code.Are(i-1, "func", "main", "(", ")")
		called := code.Are(i, "main", "(", ")") && (t.First || code.Get(i-1).Is("{", ";", "go", "defer"))
		passed := code.Are(i-1, "(", "main", ")")
		switch {
		case code.Get(i-1).Is("package") && t.Kind == syntax.Word:
			src = src[:t.Offset] + name + src[t.Offset+len(t.Text):]
		case declared || !local && (called || passed):
			src = src[:t.Offset] + "student_" + src[t.Offset:]
		}
	}
	return src
}

// goTricks finds the predeclared names, of those by which a test measures or compares, that the student's package redefines.
func goTricks(s *unittest.Suite, files []submission.File) (tricks []unittest.Trick) {
	measuring := strings.Fields("len cap true false nil panic recover string bool byte rune int int64 float64")
	used, testsMore := s.Words(), false
	for _, f := range files {
		code := unittest.Tokenize("go", string(f.Data))
		for _, name := range slices.Sorted(maps.Keys(goNames(code))) {
			if !slices.Contains(measuring, name) {
				testsMore = testsMore || used[name]
			} else if used[name] {
				at := slices.IndexFunc(code, func(t syntax.Token) bool { return t.Text == name && t.Depth <= 1 })
				reason := fmt.Sprintf("%s:%d replaces the built-in %s, which the tests use", f.Path, code.Get(at).Line, name)
				tricks = append(tricks, unittest.Trick{Reason: reason, Kind: "replaces " + name})
			}
		}
	}
	if !testsMore { // then that name is what they test
		return nil
	}
	return tricks
}

func outline(src string) syntax.Outline { return syntax.ByID("go").Outline(src) }
