package calls

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"grader/internal/submission"
	"grader/internal/syntax"
)

var javaScript = script{reading: []string{"stdin", "argv", "exit", "prompt", "readline", "readFileSync", "createInterface"}, printing: []string{"console", "assert"}}

func declareJavaScript(f Function) string {
	return "function " + camel(f.Name) + "(" + f.params(func(p Param) string { return camel(p.Name) }) + ")"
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
			complete = complete && !header && !t.Is("else", "catch", "finally", "from", "extends") && !(t.Text == "while" && ts.Are(start, "do"))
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

// A line at the end of the student's file hands the driver all that the file has, exported or not.
func driveJavaScript(w *work) submission.Harnessed {
	const driver = "grader_calls.cjs"
	p := submission.Harnessed{Entry: w.beside("grader_start.cjs"), Uses: paths(w.used())}
	var imports []string
	for _, f := range w.files {
		all := javaScriptStatements(f.tokens)
		code := javaScript.withoutScratch(f, all, w.names())
		if slices.Contains(p.Uses, f.Path) {
			var names strings.Builder
			for _, st := range all {
				for _, name := range append(slices.Clone(st.assigns), st.defines) {
					if name != "" && !syntax.ByID("javascript").Keywords()[name] {
						fmt.Fprintf(&names, `%[1]s: typeof %[1]s === "undefined" ? null : %[1]s, `, name)
					}
				}
			}
			code = fmt.Appendf(code, "\n;globalThis.graderNames.push({%sexports: typeof module === \"object\" && module.exports});\n", &names)
			up := strings.Repeat("../", strings.Count(p.Entry, "/"))
			imports = append(imports, fmt.Sprintf("[%q, %t]", "./"+up+f.Path, syntax.JavaScript(string(f.Data)).Module || path.Ext(f.Path) == ".mjs"))
		}
		p.Files = append(p.Files, submission.File{Path: f.Path, Data: code})
	}
	start := fmt.Sprintf("require(%q)([%s]);\n", "./"+driver, strings.Join(imports, ", "))
	p.Files = append(p.Files, submission.File{Path: w.beside(driver), Data: []byte(driverText("calls.cjs"))}, submission.File{Path: p.Entry, Data: []byte(start)})
	return p
}
