package c

import (
	"bytes"
	_ "embed"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/build/langfile"
	"grader/internal/build/program"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

var (
	//go:embed build.yaml
	cYAML string
	//go:embed build_cpp.yaml
	cppYAML string
	//go:embed build_support/conio.h
	conioHeader string
	//go:embed build_support/all_headers.h
	allHeadersText string
)

var headerExtensions = []string{".h", ".hh", ".hpp", ".hxx", ".h++", ".inl", ".ipp", ".tpp"}

var cBuild = program.Builtin{
	YAML:      cYAML,
	Installer: program.Installer{Check: "gcc --version", Script: "apt_install gcc libc6-dev", ForScripts: true},
	Traits:    langfile.Traits{KattisCodes: []string{"c"}, KattisExtensions: []string{".c"}},

	Headers:      headerExtensions,
	ProjectFiles: []string{"cmakelists"},
	Really:       reallyCPP,
	OrElse:       orElseCPP,
	Repair:       withoutEndMark,

	Link:        linkC,
	Arrange:     arrangeC,
	Definitions: definedFunctions,

	MakeCompiler: "CC",
	MakeFlags:    "CFLAGS",
	Leniencies:   cLeniencies,
	Watch:        watchMemory,
	Unbuffer:     unbuffer,
	Tidy:         withoutPermissiveWarning,
}

var cppBuild = program.Builtin{
	YAML:      cppYAML,
	Installer: program.Installer{Check: "g++ --version", Script: "apt_install g++", ForScripts: true},
	WarmUps:   []string{"#include <bits/stdc++.h>\nint main() {}\n", "#include <iostream>\nint main() {}\n"},
	Traits:    langfile.Traits{KattisCodes: []string{"cpp"}, KattisExtensions: []string{".cc", ".cpp", ".cxx", ".c++", ".C"}},

	Headers:     headerExtensions,
	TestImports: []string{"gtest/", "catch2/", "catch.hpp", "catch_amalgamated.hpp", "doctest.h"},
	CallsInto:   "c",
	Repair:      withoutEndMark,

	Link:        linkC,
	Arrange:     arrangeC,
	Definitions: definedFunctions,

	MakeCompiler: "CXX",
	MakeFlags:    "CXXFLAGS",
	Leniencies:   cppLeniencies,
	ForBuild:     precompiledHeader,
	Watch:        watchMemory,

	// The linker reads all of the standard library's symbols, which is quicker in large pages.
	QuickerEnv: []string{"GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=4194304"},
}

// reallyCPP recognises a file that is C by its name alone.
func reallyCPP(l *program.Spec, f submission.File, own bool, settings program.Settings) string {
	ownBuild := l.Make || l.ProblemFlags
	if l.ID != "c" || !settings.Allows("cpp") || ownBuild {
		return ""
	}
	data, _ := submission.RepairText(f.Data)
	byCapital := path.Ext(f.Path) == ".C" && (own || !settings.Allows("c"))
	if byCapital || cGrammar.Outline(string(data)).CPlusPlus && !bytes.Contains(data, []byte("__cplusplus")) {
		return "cpp"
	}
	return ""
}

// orElseCPP lets MAIN.C be built as C++ when it is not C. The capital may mean C++, or only that the whole name was typed in capitals.
func orElseCPP(st program.Start) string {
	if st.ID == "c" && path.Ext(st.Original) == ".C" && !st.ProblemFlags {
		return "cpp"
	}
	return ""
}

// definedFunctions counts methods too, though they do not clash.
func definedFunctions(_ *program.Unit, code syntax.Tokens) map[string]bool {
	names := map[string]bool{}
	for i, t := range code {
		isName := t.Kind == syntax.Word && !t.Is("if", "for", "while", "switch", "catch", "init") && !code.Get(i-1).Is(".", "->")
		if isName && code.Are(i+1, "(") && code.Get(code[i+1].Close+1).Is("{", "const", "noexcept", "->") {
			names[t.Text] = names[t.Text] || t.Depth == 0 && !code.Get(i-1).Is("::")
		}
	}
	return names
}

// filesByName finds a workspace's files by their name in lower case.
type filesByName map[string][]*program.Unit

func indexFiles(w *program.Workspace) filesByName {
	files := filesByName{}
	for _, u := range w.Units {
		name := strings.ToLower(path.Base(u.Original))
		files[name] = append(files[name], u)
	}
	return files
}

// included returns the unit that #include "name" means in from. A name whose
// case or slashes would work only on Windows is found too, but is not exact.
func (files filesByName) included(from *program.Unit, name string) (found *program.Unit, exact bool) {
	slashed := strings.ReplaceAll(name, `\`, "/")
	beside := path.Join(path.Dir(from.Original), slashed)
	named := files[strings.ToLower(path.Base(slashed))]
	for _, matches := range []func(*program.Unit) bool{
		func(u *program.Unit) bool { return u.Original == beside },
		func(u *program.Unit) bool { return strings.EqualFold(u.Original, beside) },
		func(u *program.Unit) bool {
			return strings.HasSuffix(strings.ToLower("/"+u.Original), strings.ToLower("/"+slashed))
		},
	} {
		if i := slices.IndexFunc(named, matches); i >= 0 && named[i] != from {
			return named[i], named[i].Path == path.Join(path.Dir(from.Path), name)
		}
	}
	return nil, false
}

func linkC(w *program.Workspace) {
	files := indexFiles(w)
	for _, u := range w.Units {
		for _, name := range u.Imports {
			if needed, _ := files.included(u, name); needed != nil {
				u.Needs = append(u.Needs, needed)
			}
		}
	}
}

func arrangeC(st program.Start, p *program.Plan) []*program.Unit {
	p.CopyAll(st.Workspace)
	files := indexFiles(st.Workspace)
	if st.Driver != nil {
		p.AddDriver(st, st.Extensions[0])
	} else {
		wrapVoidMain(p, st)
		fillBareReturns(p, st)
	}
	helpers := lists.Filter(st.Units, func(u *program.Unit) bool {
		isTest := u.UsesTestFramework() || u.InTestFolder() && !st.InTestFolder()
		isHelper := u != st.Unit && !u.Header && !u.Entry
		return isHelper && !isTest && !u.ClashesWith(st.Unit)
	})
	used := program.Closure(append([]*program.Unit{st.Unit}, helpers...)...)
	included := map[*program.Unit]bool{}
	for _, u := range used {
		for _, needed := range u.Needs {
			included[needed] = true
		}
	}
	// A source file that another includes must not be compiled a second time.
	helpers = lists.Filter(helpers, func(u *program.Unit) bool { return !included[u] })
	for _, u := range used {
		correctIncludes(p, files, u)
	}
	var folders []string
	for _, u := range st.Units {
		if folder := path.Dir(u.Path); u.Header && !slices.Contains(folders, folder) {
			folders = append(folders, folder)
			p.Include = append(p.Include, "-idirafter", folder) // for #include <testlib.h>
		}
	}
	meetWindows(p, st.Workspace, used)
	supplyAllHeaders(p)
	if st.Runner != nil {
		addRunner(p, st)
	}
	drafts := lists.Filter(helpers, func(u *program.Unit) bool { return !u.Driving })
	if len(drafts) > 0 && !st.Given {
		// The other files may be drafts that do not compile, or that define the same names.
		alone := *p
		alone.Notes = append(slices.Clone(st.Notes), "built without "+text.List(program.PathsOf(drafts)))
		if st.Path != st.Original {
			alone.Renames = append(slices.Clone(p.Renames), st.Path, st.Original)
		}
		drivers := lists.Filter(helpers, func(u *program.Unit) bool { return u.Driving })
		files.compile(&alone, st, drivers)
		p.FallBackOn(&alone)
	}
	if files.compile(p, st, helpers); p.Parts != nil {
		p.Complete = stubUnwritten
	}
	return used
}

var includeLine = text.Pattern(`#\s*include\s*"`)

// correctIncludes rewrites each #include of u that names its header inexactly. A second file
// under the inexact name would be the header itself on a volume that ignores the case of letters.
func correctIncludes(p *program.Plan, files filesByName, u *program.Unit) {
	for _, name := range u.Imports {
		needed, exact := files.included(u, name)
		if needed == nil || exact {
			continue
		}
		relative, _ := filepath.Rel(path.Dir(u.Path), needed.Path) // both are relative
		var code []byte
		for line := range bytes.Lines(p.Files[p.Index(u.Path)].Data) {
			if includeLine().Match(line) {
				line = bytes.Replace(line, []byte(`"`+name+`"`), []byte(`"`+relative+`"`), 1)
			}
			code = append(code, line...)
		}
		p.Put(u.Path, code)
		if !strings.HasSuffix("/"+needed.Original, "/"+name) {
			p.Notes = append(p.Notes, text.List([]string{`#include "` + name + `" was taken to mean ` + needed.Original}))
		}
	}
}
