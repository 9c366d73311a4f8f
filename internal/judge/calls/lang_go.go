package calls

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

func spellGo(t Type) string { return t.spell("bool,int,int64,float64,string,", "[]", "") }

func declareGo(f Function) string {
	params := f.params(func(p Param) string { return camel(p.Name) + " " + spellGo(p.Type) })
	return strings.TrimSpace("func " + camel(f.Name) + "(" + params + ") " + spellGo(f.Returns))
}

func defineGo(f *file) (found []definition) {
	ts, groupEnd := f.tokens, 0
	for i, t := range ts {
		switch {
		case t.Text == "var" && t.Depth == 0 && ts.Are(i+1, "("):
			groupEnd = ts[i+1].Close
		case i < groupEnd && t.Depth == 1 && t.First && (ts.Are(i+1, "=", "func") || ts.Are(i+1, "func")):
			found = append(found, definition{file: f, at: i})
		case t.Depth > 0 || !t.First:
		case t.Text == "func" && ts.Get(i+1).Kind == syntax.Word && !ts.Are(i+1, "init"),
			t.Text == "var" && (ts.Are(i+2, "=", "func") || ts.Are(i+2, "func")):
			found = append(found, definition{file: f, at: i + 1})
		case t.Text == "func" && ts.Are(i+1, "(") && ts.Get(ts[i+1].Close+1).Kind == syntax.Word: // a method
			end := ts[i+1].Close
			found = append(found, definition{f, end + 1, []string{ts[end-1].Text}})
		}
	}
	return found
}

// goValue writes a definition as a value of a function type.
func goValue(d definition, f Function) string {
	if len(d.scope) > 0 {
		return "new(" + d.scope[0] + ")." + d.name()
	} else if !d.file.tokens.Are(d.at+1, "[") {
		return d.name()
	}
	// A generic function has a type only once it is called.
	params := f.params(func(p Param) string { return "grader_" + p.Name + " " + spellGo(p.Type) })
	call := d.name() + "(" + f.params(func(p Param) string { return "grader_" + p.Name }) + ")"
	if f.Returns.Base == "void" {
		return fmt.Sprintf("func(%s) { %s }", params, call)
	}
	return fmt.Sprintf("func(%s) interface{} { return %s }", params, call)
}

// goLines lists the rows of the driver's table that may serve a function, the best first.
func goLines(w *work, f Function) (lines []string) {
	found := w.find(f.Name)
	reply := w.lastReply(f, found)
	for _, d := range found {
		isVariable := d.file.tokens.Are(d.at-1, "var") // the driver sees what it takes
		if (isVariable || len(d.parameters()) == len(f.Params)) && path.Dir(d.file.Path) == path.Dir(w.first.Path) {
			lines = append(lines, fmt.Sprintf("{%s, %q, %q},", goValue(d, f), w.unfitReply(f), w.unservedReply(f)))
		}
	}
	return append(lines, fmt.Sprintf(`{nil, "", %q},`, reply))
}

func driveGo(w *work) submission.Harnessed {
	p := submission.Harnessed{Entry: w.beside("grader_calls.go")}
	var table strings.Builder
	for _, f := range w.Functions {
		table.WriteString("\n" + p.FirstThatCompiles(goLines(w, f)...))
	}
	// Renaming a scratch main keeps what it imports in use. A file that has only a main is left out of the build.
	for i, f := range w.files {
		isPartner := len(f.definitions) > 1 && !isRival(f, w.first, w.namesIn(f))
		if o := syntax.Go(string(f.Data)); o.Entry && (f == w.first || isPartner) {
			p.Files = append(p.Files, submission.File{Path: f.Path, Data: fmt.Appendf(nil, "%sscratch%d_%s", f.Data[:o.MainAt], i, f.Data[o.MainAt:])})
		}
	}
	code := driverText("calls.go.txt", "@PACKAGE@", cmp.Or(syntax.Go(string(w.first.Data)).Package, "main"), "@FUNCTIONS@", table.String())
	p.Files = append(p.Files, submission.File{Path: p.Entry, Data: []byte(code)})
	return p
}
