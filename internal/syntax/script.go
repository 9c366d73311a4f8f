package syntax

import "strings"

// isSetUp reports whether a call only prepares a value, so that a file with no
// other call at its top level has nothing to run.
func isSetUp(callee token) bool {
	return callee.is("range", "len", "int", "float", "list", "set", "dict", "tuple", "frozenset", "min", "max", "pow",
		"deque", "defaultdict", "Counter", "namedtuple", "setrecursionlimit",
		"require", "Array", "Set", "Map", "from", "fill", "map", "freeze", "Int32Array", "Uint8Array",
		"in", "for", "if", "else", "and", "or", "not", "import")
}

// calls reports whether the token at i opens the arguments of a call that may do something.
func (ts tokens) calls(i int) bool {
	callee := ts.get(i - 1)
	return ts[i].text == "(" && (callee.kind == word && !isSetUp(callee) || callee.is(")", "]", "}"))
}

// Python outlines Python.
func Python(src string) Outline {
	var o Outline
	ts := tokenize(src, dialectPython)
	inDefinition := false // of a function or class, whose body does not run by itself
	for i, t := range ts {
		atMargin := t.first && t.depth == 0 && (t.at == 0 || src[t.at-1] == '\n') && !t.is(")", "]", "}")
		if atMargin {
			inDefinition = t.is("def", "class", "async", "@")
		}
		switch {
		case ts.are(i, "def", "solution"):
			o.Solution = true
		case atMargin && ts.are(i, "solution", "="):
			o.Solution = true
		case t.text == "import":
			for _, module := range ts.pythonImports(i) {
				o.Imports = addImport(o.Imports, module)
			}
		case !inDefinition && (ts.calls(i) || t.text == "print"):
			o.Entry = true
		}
	}
	return o
}

// pythonImports returns the modules that the statement with the keyword at i may load.
// Those of a relative import keep their leading dots.
func (ts tokens) pythonImports(i int) []string {
	var modules []string
	from, start := "", i
	for start > max(0, i-50) && !ts[start].is("from") && (ts[start-1].kind == word || ts[start-1].is(".")) && !ts[start].first {
		start--
	}
	if ts[start].is("from") {
		for _, t := range ts[start+1 : i] {
			from += t.text
		}
		modules = append(modules, from)
		if !strings.HasSuffix(from, ".") {
			from += "."
		}
	}
	for j := i + 1; j < len(ts) && !ts[j].is(";", "import") && (!ts[j].first || ts[j].depth > 0); j++ {
		if ts[j].kind == word && ts[j-1].is("import", ",", "(") {
			modules = append(modules, from+ts.dotted(j))
		}
	}
	return modules
}

// JavaScript outlines JavaScript.
func JavaScript(src string) Outline {
	var o Outline
	ts := tokenize(src, dialectJavaScript)
	resume := 0 // tokens before it are in a function or class, which does not run by itself
	for i, t := range ts {
		if t.kind == literal && (ts.are(i-2, "require", "(") || ts.are(i-2, "import", "(") || ts.get(i-1).is("from", "import")) {
			o.Imports = addImport(o.Imports, t.unquoted())
		}
		if t.text == "solution" && (ts.are(i-1, "function") || ts.are(i+1, "=") && t.depth == 0) {
			o.Solution = true
		}
		switch {
		case i < resume || ts.are(i-1, "."):
		case t.is("import", "export") && t.depth == 0 && !ts.get(i+1).is("(", "="):
			o.Module = true
		case t.is("function", "class"), ts.are(i, "=>", "{"):
			resume = ts.afterBody(i)
		case t.text == "=>":
			resume = i + 2
			for resume < len(ts) && (ts[resume].depth > t.depth ||
				ts[resume].depth == t.depth && !ts[resume].is(";", ",") && (!ts[resume].first || ts[resume].kind != word)) {
				resume++
			}
		case ts.calls(i):
			o.Entry = true
		}
	}
	return o
}

// afterBody returns the index that follows the next {...} beside the token at i.
func (ts tokens) afterBody(i int) int {
	for j := i; j < len(ts); j++ {
		if ts[j].depth < ts[i].depth {
			return j
		}
		if ts[j].text == "{" && ts[j].depth == ts[i].depth {
			return ts[j].mate + 1
		}
	}
	return len(ts)
}
