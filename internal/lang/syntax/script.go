package syntax

import (
	"path"
	"strings"
)

// isSetUp reports whether a call only prepares a value, so that a file with no
// other call at its top level has nothing to run.
func isSetUp(callee Token) bool {
	return callee.Is("range", "len", "int", "float", "list", "set", "dict", "tuple", "frozenset", "min", "max", "pow",
		"deque", "defaultdict", "Counter", "namedtuple", "setrecursionlimit",
		"require", "Array", "Set", "Map", "from", "fill", "map", "freeze", "Int32Array", "Uint8Array",
		"in", "for", "if", "else", "and", "or", "not", "import")
}

// calls reports whether the token at i opens the arguments of a call that may do something.
func (ts Tokens) calls(i int) bool {
	callee := ts.Get(i - 1)
	return ts[i].Text == "(" && (callee.Kind == Word && !isSetUp(callee) || callee.Is(")", "]", "}"))
}

// Python outlines Python.
func Python(src string) Outline {
	var o Outline
	ts, _ := tokenize(src, dialectPython)
	inDefinition := false // of a function or class, whose body does not run by itself
	for i, t := range ts {
		atMargin := t.First && t.Depth == 0 && (t.Offset == 0 || src[t.Offset-1] == '\n') && !t.Is(")", "]", "}")
		if atMargin {
			inDefinition = t.Is("def", "class", "async", "@")
		}
		switch {
		case ts.Are(i, "def", "solution"), atMargin && ts.Are(i, "solution", "="):
			o.Solution = true
		case t.Text == "import":
			for _, module := range ts.pythonImports(i) {
				o.Imports = addImport(o.Imports, module)
			}
		case !inDefinition && (ts.calls(i) || t.Text == "print"):
			o.Entry = true
		}
	}
	return o
}

// pythonImports returns the modules that the statement with the keyword at i may load.
// Those of a relative import keep their leading dots.
func (ts Tokens) pythonImports(i int) []string {
	var modules []string
	from, start := "", i
	for start > max(0, i-50) && !ts[start].Is("from") && (ts[start-1].Kind == Word || ts[start-1].Is(".")) && !ts[start].First {
		start--
	}
	if ts[start].Is("from") {
		for _, t := range ts[start+1 : i] {
			from += t.Text
		}
		modules = append(modules, from)
		if !strings.HasSuffix(from, ".") {
			from += "."
		}
	}
	for j := i + 1; j < len(ts) && !ts[j].Is(";", "import") && (!ts[j].First || ts[j].Depth > 0); j++ {
		if ts[j].Kind == Word && ts[j-1].Is("import", ",", "(") {
			modules = append(modules, from+ts.dotted(j))
		}
	}
	return modules
}

// JavaScript outlines JavaScript.
func JavaScript(src string) Outline {
	var o Outline
	ts, _ := tokenize(src, dialectJavaScript)
	resume := 0 // the end of the function or class being skipped: its body does not run by itself
	for i, t := range ts {
		if t.Kind == Literal && (ts.Are(i-2, "require", "(") || ts.Are(i-2, "import", "(") || ts.Get(i-1).Is("from", "import")) {
			o.Imports = addImport(o.Imports, t.Unquoted())
		}
		if t.Text == "solution" && (ts.Are(i-1, "function") || ts.Are(i+1, "=") && t.Depth == 0) {
			o.Solution = true
		}
		switch {
		case i < resume || ts.Are(i-1, "."):
		case t.Is("import", "export") && t.Depth == 0 && !ts.Get(i+1).Is("(", "="):
			o.Module = true
		case t.Is("function", "class"), ts.Are(i, "=>", "{"):
			resume = ts.afterBody(i)
		case t.Text == "=>":
			resume = i + 2
			for resume < len(ts) && (ts[resume].Depth > t.Depth ||
				ts[resume].Depth == t.Depth && !ts[resume].Is(";", ",") && (!ts[resume].First || ts[resume].Kind != Word)) {
				resume++
			}
		case ts.calls(i):
			o.Entry = true
		}
	}
	return o
}

// afterBody returns the index that follows the next {...} beside the token at i.
func (ts Tokens) afterBody(i int) int {
	for j := i; j < len(ts); j++ {
		if ts[j].Depth < ts[i].Depth {
			return j
		}
		if ts[j].Text == "{" && ts[j].Depth == ts[i].Depth {
			return ts[j].Close + 1
		}
	}
	return len(ts)
}

func pythonCandidates(o Outline, file, root string) []string {
	var names []string
	for _, module := range o.Imports {
		name, folder := strings.TrimLeft(module, "."), root
		if dots := len(module) - len(name); dots > 0 {
			folder = path.Join(path.Dir(file), strings.Repeat("../", dots-1))
		}
		for part := range strings.SplitSeq(name, ".") {
			folder = path.Join(folder, part)
			names = append(names, folder+".py", path.Join(folder, "__init__.py"))
		}
	}
	return names
}

func nodeCandidates(o Outline, file, _ string) []string {
	var names []string
	for _, module := range o.Imports {
		if strings.HasPrefix(module, ".") {
			name := path.Join(path.Dir(file), module)
			names = append(names, name, name+".js", name+"/index.js")
		}
	}
	return names
}
