package program

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

var pythonTraits = traits{
	link: linkByPath, arrange: arrangePython, script: true, oneExtension: true, packages: "lib*/python*/*-packages",
	python3: true, repair: withoutCodingComment, errorIn: pythonException, server: pythonServer, compileWarm: checkPythonWarm,
}

func arrangePython(st start, p *Plan) []*unit {
	p.copyAll(st.workspace)
	used := closure(st.unit)
	files := pathsOf(used)
	if st.driver != nil {
		p.addDriver(st, ".py")
		files = append(files, p.Main)
	}
	p.compile(files...)
	launcher := embeddedFile("support/launch.py")
	set := func(name, kind, from, to string) {
		launcher = bytes.Replace(launcher, []byte(name+": "+kind+" = "+from), []byte(name+": "+kind+" = "+to), 1)
	}
	if len(used) == 1 && !bytes.Contains(st.Data, []byte("path[0]")) && (len(st.units) == 1 || !holdsAny(st.Data, []string{"importlib", "__import__"})) {
		set("STANDARD_FIRST", "bool", "False", "True")
	}
	if slices.ContainsFunc(used, needsSite) {
		set("WHOLE_SITE", "bool", "False", "True")
	}
	if st.prepares {
		set("PREPARES", "bool", "False", "True")
	}
	if name := packageOf(st); name != "" {
		set("PACKAGE", "str", `""`, `"`+name+`"`)
	}
	p.put(outFolder+"/launch.py", launcher)
	p.put(outFolder+"/check.py", embeddedFile("support/check.py"))
	return used
}

func isPython2(f submission.File) bool {
	return strings.EqualFold(path.Ext(f.Path), ".py2") || strings.HasPrefix(path.Base(interpreterOf(f.Data)), "python2")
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
func packageOf(st start) string {
	folder := path.Dir(st.Path)
	if path.Base(st.Path) != "__main__.py" || st.driver != nil {
		return ""
	}
	has := func(module string) bool {
		module = path.Join(folder, module)
		return slices.ContainsFunc(st.units, func(u *unit) bool { return u.Path == module+".py" || strings.HasPrefix(u.Path, module+"/") })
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
func needsSite(u *unit) bool {
	names := []string{"help", "copyright", "credits", "license", "metadata", "pkgutil"}
	if !holdsAny(u.Data, names) {
		return false
	}
	tokens, _ := syntax.ByID("python").Tokenize(string(u.Data))
	return slices.ContainsFunc(tokens, func(t syntax.Token) bool { return t.Is(names...) })
}
