package calls

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"grader/internal/submission"
	"grader/internal/syntax"
)

var javaScript = script{
	reading:  []string{"stdin", "argv", "exit", "prompt", "readline", "readFileSync", "createInterface"},
	printing: []string{"console", "assert"},
	locals:   javaScriptLocals,
}

// javaScriptLocals knows parameters and declared variables, until their method ends. Any other word may be a global.
func javaScriptLocals(ts syntax.Tokens) func(i int) bool {
	locals, params, inClass := names{}, 0, false
	return func(i int) bool {
		switch t, before := ts[i], ts.Get(i-1); {
		case t.Text == "class":
			inClass = true
		case t.Text == "}" && t.Depth <= 1 && inClass:
			locals = names{}
		case t.Text == "(" && ts.Get(t.Close+1).Is("{", "=>") && !before.Is("if", "for", "while", "switch"):
			params = t.Close
		case i < params && before.Is("(", ","), before.Is("let", "const", "var") && t.Depth > 0, ts.Are(i+1, "=>"):
			locals.add(t.Text)
		}
		return locals[ts[i].Text] && !ts.Are(i-1, ".")
	}
}

func declareJavaScript(f Function) string {
	written := "function " + camel(f.Name) + "(" + f.params(func(p Param) string { return camel(p.Name) }) + ")"
	if slices.ContainsFunc(f.Params, func(p Param) bool { return p.Type.Base == "long" }) {
		written += " // a number beyond 2^53 arrives as a BigInt"
	}
	return written
}

func defineJavaScript(f *file) (found []definition) {
	ts := f.tokens
	for i, t := range ts {
		assigned := ts.Get(i+1).Is("=", ":") && t.Depth <= 1 && isJavaScriptFunction(ts, i+2)
		method := t.Depth <= 1 && ts.Are(i+1, "(") && ts.Are(ts[i+1].Close+1, "{")
		if t.Kind == syntax.Word && !syntax.ByID("javascript").Keywords()[t.Text] && (assigned || method) {
			found = append(found, definition{file: f, at: i})
		}
	}
	return found
}

func isJavaScriptFunction(ts syntax.Tokens, i int) bool {
	return ts.Get(i).Is("function", "async", "class") || ts.Are(i+1, "=>") || ts.Are(i, "(") && ts.Are(ts[i].Close+1, "=>")
}

// javaScriptStatements ends a statement at a semicolon, or where a line starts with a word after something complete.
func javaScriptStatements(ts syntax.Tokens) (all []statement) {
	for i, t := range ts {
		before := ts.Get(i - 1)
		complete := before.Is(";", "}", ")", "]") || before.Kind != syntax.Mark && !syntax.ByID("javascript").Keywords()[before.Text] || before.Is("true", "false", "null")
		if len(all) > 0 {
			start := all[len(all)-1].first
			header := ts[start].Is("if", "for", "while") && before.Text == ")" && ts.Get(start+1).Close == i-1
			complete = complete && !header && !t.Is("else", "catch", "finally", "from", "extends") && (t.Text != "while" || !ts.Are(start, "do"))
		}
		if len(all) == 0 || t.Depth == 0 && !t.Is(")", "]", "}") && complete && (before.Text == ";" || t.Kind == syntax.Word && (t.First || before.Text == "}")) {
			all = append(all, newJavaScriptStatement(ts, i))
		}
		all[len(all)-1].last = i
	}
	return all
}

func newJavaScriptStatement(ts syntax.Tokens, i int) statement {
	st := statement{first: i, kept: ts[i].Is("import", "export", "exports") || ts.Are(i, "module", ".", "exports")}
	for ts.Get(i).Is("export", "default", "async") {
		i++
	}
	switch declares := ts.Get(i).Is("const", "let", "var"); {
	case ts.Get(i).Is("function", "class") && ts.Get(i+1).Kind == syntax.Word, declares && isJavaScriptFunction(ts, i+3):
		st.defines = ts.Get(i + 1).Text
	case declares:
		for j := i + 1; j < len(ts) && !ts[j].Is("=", ";"); j++ {
			if ts[j].Kind == syntax.Word {
				st.assigns = append(st.assigns, ts[j].Text)
			}
		}
	case ts.Are(i+1, "="):
		st.assigns = []string{ts[i].Text}
	}
	return st
}

// withNames adds a statement that hands the driver all that a file has, exported or not. It comes
// first, so the functions can be had when a later statement fails, and it moves no line.
func withNames(f *file, all []statement, code []byte) []byte {
	var list []string
	for _, st := range all {
		list = append(append(list, st.assigns...), st.defines)
	}
	for _, d := range f.definitions {
		if f.tokens[d.at].Depth == 0 && !f.tokens.Are(d.at-1, ".") {
			list = append(list, d.name())
		}
	}
	added := ";globalThis.graderNames.push({"
	for _, name := range list {
		if name != "" && !syntax.ByID("javascript").Keywords()[name] {
			added += fmt.Sprintf("%[1]s: () => %[1]s, ", name)
		}
	}
	at := len(code)
	if i := slices.IndexFunc(all, func(st statement) bool { return f.tokens[st.first].Kind != syntax.Literal }); i >= 0 { // after "use strict"
		at = f.tokens[all[i].first].Offset
	}
	return slices.Insert(code, at, []byte(added+"exports: () => module.exports});")...)
}

func driveJavaScript(w *work) submission.Harnessed {
	const driver = "grader_calls.cjs"
	p := submission.Harnessed{Entry: w.beside("grader_start.cjs"), Uses: paths(w.used())}
	var imports []string
	for _, f := range w.files {
		all := javaScriptStatements(f.tokens)
		code := javaScript.withoutScratch(f, all, w.names())
		if slices.Contains(p.Uses, f.Path) {
			code = withNames(f, all, code)
			up := strings.Repeat("../", strings.Count(p.Entry, "/"))
			imports = append(imports, fmt.Sprintf("[%q, %t]", "./"+up+f.Path, syntax.JavaScript(string(f.Data)).Module || path.Ext(f.Path) == ".mjs"))
		}
		p.Files = append(p.Files, submission.File{Path: f.Path, Data: code})
	}
	start := fmt.Sprintf("require(%q)([%s]);\n", "./"+driver, strings.Join(imports, ", "))
	p.Files = append(p.Files, submission.File{Path: w.beside(driver), Data: []byte(driverText("calls.cjs"))}, submission.File{Path: p.Entry, Data: []byte(start)})
	return p
}
