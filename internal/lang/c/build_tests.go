package c

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/build/program"
	"grader/internal/submission"
)

// runnerFolder holds a test framework's driver and headers.
const runnerFolder = program.OutFolder + "/runner"

// compile names the files to compile: the entry point, and the helpers. With a test framework, each is compiled by itself.
func (files filesByName) compile(p *program.Plan, st program.Start, helpers []*program.Unit) {
	units, sources := append([]*program.Unit{st.Unit}, helpers...), append([]string{p.Main}, program.PathsOf(helpers)...)
	if st.Runner == nil {
		p.Header = files.commonHeaders(units...)
		p.Compile(sources...)
		return
	}
	driver := path.Join(runnerFolder, st.Runner.Driver.Path)
	if !st.TakesParts() {
		p.Compile(append(sources, driver)...)
		return
	}
	var parts []program.Part
	for i, u := range units {
		parts = append(parts, partOf(p, u.Path, i))
		parts[i].Header = files.commonHeaders(u)
	}
	parts[0].Header = st.Runner.Header

	runner := program.Part{Package: program.Package{Files: []string{driver}}, Reads: reads(ofRunner(p), driver), Ours: true,
		Include: []string{"-O0", "-w", "-c"}, Output: runnerFolder + "/driver.o"}
	p.Include = nil
	if st.Runner.Shared && runtime.GOOS == "linux" {
		// That links sooner. It also keeps its own copies of templates, which the sanitizers would misjudge if they were mixed.
		const name = "libgrader.so"
		runner.Include = []string{"-O0", "-w", "-fPIC", "-shared", "-s", "-Wl,-Bsymbolic-functions,-soname," + name}
		runner.Output, runner.Loaded, p.Include = path.Join(program.OutFolder, name), true, []string{"-Wl,-rpath,$ORIGIN"}
	}
	link(p, append(parts, runner))
}

// addRunner also finds the folders from which a project includes its own headers, as in <stack/node.h>.
func addRunner(p *program.Plan, st program.Start) {
	for _, u := range st.Units {
		for _, name := range lists.Filter(u.Headers, func(name string) bool { return strings.Contains(name, "/") }) {
			for _, header := range st.Units {
				if folder, found := strings.CutSuffix("./"+header.Path, "/"+name); found && !slices.Contains(p.Include, folder) {
					p.Include = append(p.Include, "-idirafter", folder)
				}
			}
		}
	}
	for _, f := range append([]submission.File{st.Runner.Driver}, st.Runner.Files...) {
		p.Put(path.Join(runnerFolder, f.Path), f.Data)
	}
	p.Include = append(p.Include, "-isystem", runnerFolder)
}

func ofRunner(p *program.Plan) []submission.File {
	return lists.Filter(p.Files, func(f submission.File) bool { return path.Dir(f.Path) == runnerFolder })
}

func partOf(p *program.Plan, source string, number int) program.Part {
	forced := lists.Filter(p.Files, func(f submission.File) bool { // as by -include
		return strings.Contains(strings.Join(p.Spec.Flags, " "), path.Base(f.Path))
	})
	starts := append(lists.Map(forced, func(f submission.File) string { return f.Path }), source)
	return program.Part{Package: program.Package{Files: []string{source}}, Include: append(slices.Clip(p.Include), "-c"),
		Reads: reads(p.Files, starts...), Output: fmt.Sprintf("%s/part%d.o", program.OutFolder, number)}
}

func link(p *program.Plan, parts []program.Part) {
	p.Parts, p.Packages = parts, nil
	p.Compile(lists.Map(parts, func(part program.Part) string { return part.Output })...)
}

// reads lists some files, and all that they may include: those whose name stands on a line with a #, and so on.
func reads(files []submission.File, names ...string) []string {
	for i := 0; i < len(names); i++ {
		var directives []byte
		at := slices.IndexFunc(files, func(f submission.File) bool { return f.Path == names[i] })
		for line := range bytes.Lines(files[at].Data) {
			if bytes.IndexByte(line, '#') >= 0 {
				directives = append(directives, line...)
			}
		}
		ours := path.Dir(names[i]) == runnerFolder
		for _, f := range files {
			reachable := !ours || path.Dir(f.Path) == runnerFolder
			if reachable && !slices.Contains(names, f.Path) && bytes.Contains(directives, []byte(path.Base(f.Path))) {
				names = append(names, f.Path)
			}
		}
	}
	return names
}

const (
	rawNames  = "-Wl,--no-demangle"
	stubsFile = program.OutFolder + "/unwritten.cpp"
)

var undefinedName = text.Pattern("undefined reference to [`'](.+)'")

// stubUnwritten gives a body that fails the running test to each function that is declared and not defined. So it costs only
// the tests that call it. The linker is asked for the names, and again while its list is cut short.
func stubUnwritten(p *program.Plan, log string) (changed bool) {
	names := lists.Map(undefinedName().FindAllStringSubmatch(log, -1), func(m []string) string { return m[1] })
	if !slices.Contains(p.Include, rawNames) {
		p.Include = append(slices.Clip(p.Include), rawNames)
		return len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return isVariable(p, name) })
	}
	stubs, isFirst := "extern \"C\" void grader_unwritten(const char*);\n", p.Index(stubsFile) < 0
	if !isFirst {
		stubs = string(p.Files[p.Index(stubsFile)].Data)
	}
	for _, name := range names {
		if label := fmt.Sprintf("__asm__(%q)", name); !strings.Contains(stubs, label) {
			stubs += fmt.Sprintf("void stub%d() %s;\nvoid stub%[1]d() { grader_unwritten(%[3]q); }\n", len(stubs), label, name)
			changed = true
		}
	}
	p.Put(stubsFile, []byte(stubs))
	if isFirst {
		link(p, append(slices.Clip(p.Parts), program.Part{Package: program.Package{Files: []string{stubsFile}},
			Include: []string{"-w", "-c"}, Reads: []string{stubsFile}, Output: program.OutFolder + "/unwritten.o"}))
	}
	return changed
}

// isVariable tells the names for which nothing can stand in. A class lacks its vtable while its first virtual function is unwritten.
func isVariable(p *program.Plan, name string) bool {
	if strings.Contains(name, "(") || strings.Contains(name, " for ") {
		return false
	}
	called := regexp.MustCompile(`\b` + regexp.QuoteMeta(name) + `\s*\(`) // a function of C has a bare name
	return !slices.ContainsFunc(p.Files, func(f submission.File) bool { return called.Match(f.Data) })
}
