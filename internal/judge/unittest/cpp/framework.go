package cpp

import (
	"bytes"
	_ "embed"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"grader/internal/base/lists"
	"grader/internal/judge/unittest"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

//go:embed channel.txt
var channel []byte

// header stands for the framework's own, wherever the tests looked for that.
const header = "grader_framework.h"

// Framework is one for C++ whose driver is compiled once, apart from the tests.
type Framework struct {
	Names     []string        // in frameworks.yaml
	Copies    []string        // the files of a course's own copy: its headers, and any source
	Folders   []string        // in which a project keeps all of it
	Options   string          // how the macros that configure it start
	WithMain  string          // the standard headers that its main includes, on which tests in the same file may count
	Installed string          // includes the one on this machine
	Libraries func() []string // what that one is linked with
}

// Family is the framework with its frameworks.yaml and its driver.
func (k Framework) Family(files fs.FS) *unittest.Family {
	return &unittest.Family{Files: files, Own: k.Support(), StandsIn: k.StandsIn}
}

// Support is how its tests are read and built.
func (k Framework) Support() *unittest.Support {
	isSettings := func(file string) bool { return k.isCopy(file) || path.Base(file) == cmakeFile }
	return &unittest.Support{Claims: k.claims, Brings: k.brings, IsSettings: isSettings, Arrange: k.arrange}
}

// StandsIn reports a student's copy of the framework.
func (k Framework) StandsIn(f submission.File) bool {
	return k.isCopy(f.Path) || unittest.HasPart(f.Path, k.Folders...)
}

func (k Framework) isCopy(file string) bool { return slices.Contains(k.Copies, path.Base(file)) }

func isCPP(file string) bool { return unittest.LanguageOf(file) == syntax.ByID("cpp") }

func includesOf(f submission.File) []string {
	return unittest.ImportsOf(syntax.ByID("cpp"), string(f.Data))
}

func (k Framework) claims(p unittest.Project, f submission.File) string {
	if !isCPP(f.Path) || k.isCopy(f.Path) {
		return ""
	}
	includes := slices.Concat(lists.Map(k.withHelpers(p, f), includesOf)...)
	for _, name := range k.Names {
		if slices.ContainsFunc(includes, unittest.Named(name).IsImport) {
			return name
		}
	}
	return ""
}

// withHelpers returns a file of tests, the teacher's helpers that it includes, and their sources.
func (k Framework) withHelpers(p unittest.Project, tests submission.File) []submission.File {
	all, layout := []submission.File{tests}, unittest.LayoutOf(tests)
	solved := lists.Map(slices.DeleteFunc(p.Solved(), layout.InTestFolder), path.Base)
	for i := 0; i < len(all); i++ {
		folder, uses := path.Dir(all[i].Path), unittest.Uses(all[i], nil)
		near := p.In(folder)
		for _, name := range includesOf(all[i]) {
			if other := path.Dir(path.Join(folder, name)); other != folder {
				near = append(near, p.In(other)...)
			}
		}
		for _, name := range near {
			// A stub or a copy of the solution beside the tests would be tested in place of the student's file.
			isHelper := layout.ForTesting(path.Base(name)) || layout.ForTesting(name) && !slices.Contains(solved, path.Base(name))
			known := slices.ContainsFunc(all, func(f submission.File) bool { return f.Path == name })
			if isHelper && !known && !k.isCopy(name) && uses(name) && p.Offers(name, tests.Path) {
				all = append(all, p.Read(name))
			}
		}
	}
	return all
}

// brings lists the helpers, the course's copy of the framework, and the CMake files above the tests, the outermost first.
func (k Framework) brings(p unittest.Project, tests submission.File) []string {
	files := k.withHelpers(p, tests)
	names := lists.Map(files[1:], func(f submission.File) string { return f.Path })
	var above []string
	for folder := tests.Path; folder != "."; {
		folder = path.Dir(folder)
		above = append([]string{path.Join(folder, cmakeFile)}, above...)
	}
	return append(names, lists.Filter(append(k.copyFor(p, files), above...), func(name string) bool { return p.Offers(name, tests.Path) })...)
}

// copyFor finds the copy that some files include: where they say, or else anywhere that an include path could lead.
func (k Framework) copyFor(p unittest.Project, files []submission.File) []string {
	var candidates, anywhere []string
	for _, f := range files {
		for _, name := range lists.Filter(includesOf(f), k.isCopy) {
			candidates = append(candidates, path.Join(path.Dir(f.Path), name))
			anywhere = append(anywhere, lists.Filter(p.Below("."), func(file string) bool { return strings.HasSuffix("/"+file, "/"+name) })...)
		}
	}
	for _, name := range append(candidates, anywhere...) {
		// A short one only leads to the framework's other files.
		if p.Offers(name, files[0].Path) && bytes.Count(p.Read(name).Data, []byte("\n")) > 1000 {
			return lists.Filter([]string{name, strings.TrimSuffix(name, path.Ext(name)) + ".cpp"}, k.isCopy)
		}
	}
	return nil
}

func (k Framework) arrange(whole *unittest.Suite, h *submission.Harnessed, files []submission.File) []string {
	s, r := *whole, &submission.Runner{Driver: submission.File{Path: "driver.cpp"}, Header: header, Shared: k.Copies != nil}
	s.Support = lists.Filter(s.Support, func(f submission.File) bool { return !k.isCopy(f.Path) && path.Base(f.Path) != cmakeFile })
	include := k.Installed
	for _, f := range slices.Backward(whole.Support) {
		if k.isCopy(f.Path) {
			r.Files, include = append(r.Files, submission.File{Path: path.Base(f.Path), Data: f.Data}), `#include "`+path.Base(f.Path)+"\"\n"
		}
	}
	if r.Files == nil && k.Libraries != nil {
		r.Link = k.Libraries()
		r.Shared = r.Link == nil
	}
	options, implied := k.options(s.Files())
	guarded := "#ifndef GRADER_FRAMEWORK_H\n#define GRADER_FRAMEWORK_H\n" + options + include + "#endif\n"
	r.Files = append(r.Files, submission.File{Path: header, Data: []byte(guarded)}, submission.File{Path: "grader_channel.h", Data: channel})
	r.Flags = cmakeFlags(lists.Filter(whole.Support, func(f submission.File) bool { return path.Base(f.Path) == cmakeFile }))

	h.Files, h.Runner = s.Files(), r
	for i, f := range h.Files {
		if k.Copies != nil { // a framework in one header, whose main is the driver's
			h.Files[i] = withoutTeachersMain(k.redirected(f))
		}
	}
	entry := "#include <" + header + ">\n" + implied + layOut(&s, h, files) +
		array("grader_teachers", lists.Map(s.Files(), func(f submission.File) string { return path.Base(f.Path) })) +
		array("grader_students", lists.Map(lists.Filter(files, holdsTests), func(f submission.File) string { return f.Path })) +
		"extern const char* const grader_doubts[][2] = {" + unittest.TrickRows(cppTricks(&s, files)) + "{nullptr, nullptr}};\n"
	h.Files = append(h.Files, submission.File{Path: h.Entry, Data: []byte(entry)})
	return nil
}

// holdsTests keeps the names of most files out of the entry, which all who have the same headers can then share.
func holdsTests(f submission.File) bool { return bytes.Contains(bytes.ToUpper(f.Data), []byte("TEST")) }

func array(name string, texts []string) string {
	return "extern const char* const " + name + "[] = {" + unittest.Quoted(texts...) + "nullptr};\n"
}

// options repeats the macros by which the tests configure the framework. For one that asks for its main, they get only its headers.
func (k Framework) options(files []submission.File) (lines, implied string) {
	if k.Options == "" {
		return "", ""
	}
	option := regexp.MustCompile(`^#\s*define\s+` + k.Options + `(\w+)`)
	// A crash must end the process, so that it is reported as one.
	lines = "#define " + k.Options + "NO_POSIX_SIGNALS\n"
	for _, f := range files {
		for _, t := range unittest.Tokenize("cpp", string(f.Data)) {
			switch m := option.FindStringSubmatch(t.Text); {
			case m == nil || m[1] == "DISABLE":
			case slices.Contains([]string{"MAIN", "RUNNER", "IMPLEMENT", "IMPLEMENT_WITH_MAIN"}, m[1]):
				implied = "#include <" + strings.ReplaceAll(k.WithMain, " ", ">\n#include <") + ">\n"
			default:
				lines += t.Text + "\n"
			}
		}
	}
	return lines, implied
}

// redirected has a teacher's file include the framework through header.
func (k Framework) redirected(f submission.File) submission.File {
	var edits []syntax.Edit
	isFramework := unittest.Named(k.Names[0]).IsImport
	for _, t := range unittest.Tokenize("cpp", string(f.Data)) {
		if t.Kind == syntax.Directive && slices.ContainsFunc(includesOf(submission.File{Data: []byte(t.Text)}), isFramework) {
			edits = append(edits, syntax.Replace(t, t, "#include <"+header+">"+strings.Repeat("\n", strings.Count(t.Text, "\n"))))
		}
	}
	return submission.File{Path: f.Path, Data: syntax.Edited(f.Data, edits...)}
}

// withoutTeachersMain takes main out, since its body may need more of the framework than the tests get.
func withoutTeachersMain(f submission.File) submission.File {
	code := unittest.Tokenize("cpp", string(f.Data))
	for i, t := range code {
		if t.Depth > 0 || !code.Are(i, "int", "main", "(") {
			continue
		}
		if body := code.Get(code[i+2].Close + 1); body.Is("{") && body.Close < len(code) {
			lines := strings.Repeat("\n", code[body.Close].Line-t.Line)
			return submission.File{Path: f.Path, Data: syntax.Edited(f.Data, syntax.Replace(t, code[body.Close], lines))}
		}
	}
	return f
}
