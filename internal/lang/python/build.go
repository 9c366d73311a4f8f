package python

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"grader/internal/base/text"
	"grader/internal/build/langfile"
	"grader/internal/build/program"
	"grader/internal/lang/syntax"
	"grader/internal/sandbox"
	"grader/internal/submission"
	"grader/internal/submission/notebook"
)

var (
	//go:embed build.yaml
	buildYAML string
	//go:embed build_support/launch.py
	launchSource string
	//go:embed build_support/check.py
	checkSource string
	//go:embed build_support/serve.py
	serveSource string
	//go:embed build_support/trace.py
	traceSource string
	//go:embed build_support/jupyter.py
	jupyterSource string
)

var build = program.Builtin{
	YAML:      buildYAML,
	Installer: program.Installer{Check: "python3 --version", Script: "apt_install python3", ForScripts: true},
	Traits:    langfile.Traits{KattisCodes: []string{"python", "python3"}, KattisExtensions: []string{".py", ".py3"}},

	Script:       true,
	OneExtension: true,
	ProjectFiles: []string{"requirements"},
	ToolFiles:    []string{"conftest.py", "setup.py"},
	TestImports:  []string{"pytest"},
	Obsolete:     whyPython2,
	Notebook:     notebook.Program,
	Repair:       withoutCodingComment,

	Link:        program.LinkByPath,
	Arrange:     arrangePython,
	LoadsByName: loadsModules,
	TakesFrom:   takesFrom,

	Packages:    "lib*/python*/*-packages",
	CompileWarm: checkPythonWarm,
	Server:      pythonServer,
	Unbuffer:    unbuffer,
	ErrorIn:     pythonException,
	Tidy:        withCells,
}

func arrangePython(st program.Start, p *program.Plan) []*program.Unit {
	p.CopyAll(st.Workspace)
	used := program.Closure(st.Unit)
	files := program.PathsOf(used)
	if st.Driver != nil {
		p.AddDriver(st, ".py")
		files = append(files, p.Main)
	}
	p.Compile(files...)
	p.Put(program.OutFolder+"/launch.py", launcher(st, used))
	p.Put(program.OutFolder+"/check.py", []byte(checkSource))
	return used
}

// launcher returns launch.py, and the call of its main with this program's settings.
func launcher(st program.Start, used []*program.Unit) []byte {
	code := string(st.Data)
	mayLoadOthers := len(used) > 1 || len(st.Units) > 1 && text.ContainsAny(code, "importlib", "__import__")
	standardFirst := !mayLoadOthers && !strings.Contains(code, "path[0]")
	literal := map[bool]string{false: "False", true: "True"}
	source := launchSource
	if slices.ContainsFunc(st.Units, func(u *program.Unit) bool { return bytes.HasPrefix(u.Data, []byte(notebook.Mark)) }) {
		source += jupyterSource
	}
	return fmt.Appendf([]byte(source), "\n\nmain(standard_first=%s, whole_site=%s, prepares=%s, package=%q)\n",
		literal[standardFirst], literal[slices.ContainsFunc(used, needsSite)], literal[st.Prepares], packageOf(st))
}

func whyPython2(f submission.File) string {
	if strings.EqualFold(path.Ext(f.Path), ".py2") || strings.HasPrefix(path.Base(program.InterpreterOf(f.Data)), "python2") {
		return "is Python 2, and only Python 3 is graded"
	}
	return ""
}

// withoutCodingComment blanks a line such as "# coding: cp949", since the repaired text is UTF-8.
func withoutCodingComment(data []byte) []byte {
	lines := bytes.SplitAfterN(data, []byte("\n"), 3)
	for i, line := range lines[:min(2, len(lines))] {
		if bytes.HasPrefix(bytes.TrimSpace(line), []byte("#")) && bytes.Contains(line, []byte("coding")) {
			lines[i] = []byte("#\n")
		}
	}
	return bytes.Join(lines, nil)
}

// pythonException returns the name of the exception that ends a traceback, whose other lines quote the source.
func pythonException(stderr []byte) []byte {
	stderr = bytes.TrimSpace(stderr)
	name, _, _ := bytes.Cut(stderr[bytes.LastIndexByte(stderr, '\n')+1:], []byte(":"))
	return name
}

// packageOf names the package that a __main__.py starts, or is empty. When the package's
// folder was all that was handed in, its name is gone, and only the imports tell it.
func packageOf(st program.Start) string {
	folder := path.Dir(st.Path)
	if path.Base(st.Path) != "__main__.py" || st.Driver != nil {
		return ""
	}
	has := func(module string) bool {
		module = path.Join(folder, module)
		return slices.ContainsFunc(st.Units, func(u *program.Unit) bool {
			return u.Path == module+".py" || strings.HasPrefix(u.Path, module+"/")
		})
	}
	if name := path.Base(folder); folder != "." && !has(name) && !strings.Contains(name, ".") {
		return name
	}
	for _, imported := range st.Imports {
		if parts := strings.Split(imported, "."); len(parts) > 1 && parts[0] != "" && !has(parts[0]) && has(parts[1]) {
			return parts[0]
		}
	}
	return "_package"
}

// needsSite reports whether a file may use the site module's built-in names, or look through the installed packages.
func needsSite(u *program.Unit) bool {
	names := []string{"help", "copyright", "credits", "license", "metadata", "pkgutil"}
	if !text.ContainsAny(string(u.Data), names...) {
		return false
	}
	return slices.ContainsFunc(grammar.ParseShared(string(u.Data)).Tokens, func(t syntax.Token) bool { return t.Is(names...) })
}

func loadsModules(code syntax.Tokens) bool {
	for i, t := range code {
		if code.Are(i, "sys", ".", "path") || t.Is("importlib", "__import__", "runpy", "exec", "subprocess") {
			return true
		}
	}
	return false
}

func takesFrom(entry *program.Unit, module string, u *program.Unit) bool {
	defined := map[string]bool{}
	code, _ := grammar.Tokenize(string(u.Data))
	for i, t := range code {
		defined[t.Text] = defined[t.Text] || t.Kind == syntax.Word && t.Depth == 0 && code.Get(i-1).Is("def", "class", "type")
	}
	code, _ = grammar.Tokenize(string(entry.Data))
	for i := range code {
		alias := module
		if code.Are(i, "import", module, "as") {
			alias = code.Get(i + 3).Text
		} else if !code[i].Is("import", ",", "from") || !code.Are(i+1, module) {
			continue
		}
		takesAll := code.Are(i+2, "import", "*")
		for j, t := range code {
			if defined[t.Text] && (takesAll || code.Are(j-2, alias, ".") || slices.Contains(entry.Imports, module+"."+t.Text)) {
				return true
			}
		}
	}
	return false
}

func unbuffer(_ context.Context, _ *program.Host, _ *program.Program, c sandbox.Command) (sandbox.Command, error) {
	c.Env = append(slices.Clip(c.Env), "PYTHONUNBUFFERED=1")
	return c, nil
}

// traceVariables puts trace.py before the launcher. It is false for a command that does not start that.
func traceVariables(c sandbox.Command, file string, line int) (sandbox.Command, bool) {
	at := slices.IndexFunc(c.Args, func(word string) bool { return strings.HasSuffix(word, "/launch.pyc") })
	if at < 0 {
		return c, false
	}
	c.Args = slices.Concat(c.Args[:at], []string{"-c", traceSource, file, strconv.Itoa(line)}, c.Args[at:])
	return c, true
}
