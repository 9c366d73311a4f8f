package unittest

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"grader/internal/submission"
	"grader/internal/syntax"
)

// Suite is those tests of one file that are built together and may share a process.
type Suite struct {
	Builtin   string     // the framework's name; or else
	Described *Framework // the problem's own

	File    submission.File
	Support []submission.File // the teacher's files that it uses
	Tests   []string          // by ID
	Secret  bool              // one of the files holds a hidden test, so students must not read them, nor a compiler quote them
}

// Framework is the one that runs the tests.
func (s *Suite) Framework() Framework {
	if s.Described != nil {
		return *s.Described
	}
	return Named(s.Builtin)
}

// Library is what the build needs of the machine.
func (s *Suite) Library() submission.Library { return s.Framework().Library() }

// Files lists the test file, and then those that it uses.
func (s *Suite) Files() []submission.File { return append([]submission.File{s.File}, s.Support...) }

// driverFolder keeps a driver apart from the student's files.
const driverFolder = "_grader"

// Harness adds the tests and their driver to a student's files.
func (s *Suite) Harness(_ string, files []submission.File) []submission.Harnessed {
	if len(files) == 0 {
		return nil
	}
	h, f := submission.Harnessed{Work: files[0].Path, Files: s.Files(), Uses: []string{s.File.Path}}, s.Framework()
	values := []string{"{{file}}", s.File.Path}
	switch f.Language {
	case "python":
		h.Entry, values = driverFolder+"/run_tests.py", append(values, s.pythonValues(files)...)
		h.Files = append(h.Files, submission.File{Path: driverFolder + "/pytest.ini", Data: []byte("[pytest]\n")}) // in place of the student's
	case "java":
		h.Entry = driverFolder + "/GraderTests.java"
		values = append(values, "{{package}}", strings.TrimPrefix(syntax.Java(string(s.File.Data)).Package+".", "."))
	case "go":
		values = append(values, s.arrangeGo(&h, files)...)
	case "c", "cpp":
		values = append(values, s.arrangeC(&h, files)...)
	default:
		h.Entry = "grader_tests" + path.Ext(f.Driver)
	}
	driver := strings.NewReplacer(values...).Replace(f.driver())
	if s.Secret { // another key for the build, whose stored log says less
		driver += "\n"
	}
	h.Files = append(h.Files, submission.File{Path: h.Entry, Data: []byte(driver)})
	return []submission.Harnessed{h}
}

func (s *Suite) pythonValues(files []submission.File) []string {
	var paths, modules []string
	for _, f := range files {
		paths = append(paths, f.Path)
	}
	for _, f := range s.Files() {
		for _, name := range importsOf(syntax.ByExtension(f.Path), string(f.Data)) {
			if top, _, _ := strings.Cut(name, "."); top != "" && !slices.Contains(modules, top) {
				modules = append(modules, top)
			}
		}
	}
	return []string{"{{framework}}", s.Framework().Finder, "{{files}}", strings.Join(paths, ":"), "{{imports}}", strings.Join(modules, ":")}
}

// arrangeC has the driver include the teacher's sources, so that the framework's headers are compiled once.
func (s *Suite) arrangeC(h *submission.Harnessed, files []submission.File) []string {
	h.Entry = "grader_tests." + s.Framework().Language
	var includes string
	for _, f := range s.Files() {
		if f.Path == s.File.Path || syntax.ByExtension(f.Path) != nil {
			includes += `#include "` + f.Path + "\"\n"
		}
	}
	for n, f := range files {
		code := tokens("cpp", string(f.Data))
		for i, t := range slices.Backward(code) {
			if t.Depth == 0 && code.Are(i, "main", "(") && !code.Get(i-1).Is("::") {
				f.Data = slices.Concat(f.Data[:t.Offset], []byte("student"+strconv.Itoa(n)+"_"), f.Data[t.Offset:])
			}
		}
		h.Files = append(h.Files, f)
	}
	return []string{`#include "{{sources}}"` + "\n", includes}
}

// arrangeGo puts the tests in the student's package, or beside it when they import it.
func (s *Suite) arrangeGo(h *submission.Harnessed, files []submission.File) []string {
	tests := syntax.Go(string(s.File.Data))
	wanted, external := strings.CutSuffix(tests.Package, "_test")
	work := files[max(0, slices.IndexFunc(files, func(f submission.File) bool { return syntax.Go(string(f.Data)).Package == wanted }))]
	folder, name := path.Dir(work.Path), cmp.Or(syntax.Go(string(work.Data)).Package, wanted)
	h.Work, h.Files, h.Uses = work.Path, nil, nil
	imported := slices.IndexFunc(tests.Imports, func(i string) bool { return path.Base(i) == wanted })
	if external = external && imported >= 0; external {
		h.Files = append(h.Files, submission.File{Path: path.Join(folder, "go.mod"), Data: []byte("module " + tests.Imports[imported] + "\n")})
	}
	for _, f := range files {
		o, code := syntax.Go(string(f.Data)), string(f.Data)
		if path.Dir(f.Path) != folder || o.Package != name {
			continue
		}
		if o.Entry && o.MainAt > o.PackageAt {
			code = code[:o.MainAt] + "student_" + code[o.MainAt:]
		}
		h.Files = append(h.Files, submission.File{Path: f.Path, Data: []byte(inPackage(code, wanted))})
	}
	if external {
		folder, wanted = driverFolder, "main"
	}
	start := "new(graderM).Run()"
	for i, f := range s.Files() {
		// Only the go command can make a testing.M.
		code := strings.Replace(inPackage(string(f.Data), wanted), "*testing.M)", "*graderM)", 1)
		if strings.Contains(code, "*graderM)") {
			start, code = "TestMain(new(graderM))", code+"\nvar _ testing.T\n"
		}
		h.Files = append(h.Files, submission.File{Path: path.Join(folder, fmt.Sprintf("grader_tests%d.go", i)), Data: []byte("//line " + path.Base(f.Path) + ":1\n" + code)})
	}
	var table string
	for _, t := range findGo(string(s.File.Data)) {
		table += fmt.Sprintf("%q: %s, ", t.ID, t.ID)
	}
	h.Entry = path.Join(folder, "grader_tests.go")
	return []string{"{{package}}", wanted, "{{tests}}", table, "{{start}}", start}
}

func inPackage(code, name string) string {
	if o := syntax.Go(code); o.Package != "" {
		return code[:o.PackageAt] + name + code[o.PackageAt+len(o.Package):]
	}
	return code
}
