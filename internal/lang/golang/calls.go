package golang

import (
	"cmp"
	_ "embed"
	"fmt"
	"path"
	"strings"

	"grader/internal/judge/calls"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

//go:embed calls_driver/calls.go.txt
var callsDriver string

var calling = calls.Language{
	Define: defineGo, Drive: driveGo, Declare: declareGo, MayDefine: calls.MayDefine,
	SetsVariable: func(f *calls.File, i int) bool { return f.Tokens[i].Depth == 0 && f.Tokens.Are(i-1, "var") },
}

func spellGo(t calls.Type) string { return t.Spell("bool,int,int64,float64,string,", "[]", "") }

func declareGo(f calls.Function) string {
	params := f.WriteParams(func(p calls.Param) string { return calls.Camel(p.Name) + " " + spellGo(p.Type) })
	return strings.TrimSpace("func " + calls.Camel(f.Name) + "(" + params + ") " + spellGo(f.Returns))
}

func defineGo(f *calls.File) (found []calls.Definition) {
	ts, groupEnd := f.Tokens, 0
	holdsFunction := func(i int) bool { return ts.Are(i+1, "=", "func") || ts.Are(i+1, "func") }
	for i, t := range ts {
		switch {
		case t.Text == "var" && t.Depth == 0 && ts.Are(i+1, "("):
			groupEnd = ts[i+1].Close
		case i < groupEnd && t.Depth == 1 && t.First && holdsFunction(i):
			found = append(found, calls.Definition{File: f, At: i})
		case t.Depth > 0 || !t.First:
		case t.Text == "func" && ts.Get(i+1).Kind == syntax.Word && !ts.Are(i+1, "init"),
			t.Text == "var" && holdsFunction(i+1):
			found = append(found, calls.Definition{File: f, At: i + 1})
		case t.Text == "func" && ts.Are(i+1, "(") && ts.Get(ts[i+1].Close+1).Kind == syntax.Word: // a method
			end := ts[i+1].Close
			found = append(found, calls.Definition{File: f, At: end + 1, Scope: []string{ts[end-1].Text}})
		}
	}
	return found
}

// goValue writes a definition as a value of a function type.
func goValue(d calls.Definition, f calls.Function) string {
	if len(d.Scope) > 0 {
		return "new(" + d.Scope[0] + ")." + d.Name()
	} else if !d.File.Tokens.Are(d.At+1, "[") {
		return d.Name()
	}
	// A generic function has a type only once it is called.
	params := f.WriteParams(func(p calls.Param) string { return "grader_" + p.Name + " " + spellGo(p.Type) })
	call := d.Name() + "(" + f.WriteParams(func(p calls.Param) string { return "grader_" + p.Name }) + ")"
	if f.Returns.Base == "void" {
		return fmt.Sprintf("func(%s) { %s }", params, call)
	}
	return fmt.Sprintf("func(%s) interface{} { return %s }", params, call)
}

// goLines lists the rows of the driver's table that may serve a function, the best first.
func goLines(w *calls.Work, f calls.Function) (lines []string) {
	for _, d := range w.Find(f.Name) {
		isVariable := d.File.Tokens.Are(d.At-1, "var") // the driver sees what it takes
		if (isVariable || len(d.Parameters()) == len(f.Params)) && path.Dir(d.File.Path) == path.Dir(w.First.Path) {
			lines = append(lines, fmt.Sprintf("{%s, %q, %q},", goValue(d, f), w.UnfitReply(f), w.UnservedReply(f)))
		}
	}
	return append(lines, fmt.Sprintf(`{nil, "", %q},`, w.LastReply(f, calls.Definition.Parameters)))
}

func driveGo(w *calls.Work) submission.Harnessed {
	p := submission.Harnessed{Entry: w.Beside("grader_calls.go")}
	var table strings.Builder
	for _, f := range w.Functions {
		table.WriteString("\n" + p.FirstThatCompiles(goLines(w, f)...))
	}
	// Renaming a scratch main keeps what it imports in use. A file that has only a main is left out of the build.
	for i, f := range w.Files {
		isPartner := len(f.Definitions) > 1 && !w.IsDraft(f)
		if o := f.Outline; o.Entry && (f == w.First || isPartner) {
			renamed := fmt.Appendf(nil, "%sscratch%d_%s", f.Data[:o.MainAt], i, f.Data[o.MainAt:])
			p.Files = append(p.Files, submission.File{Path: f.Path, Data: renamed})
		}
	}
	name := cmp.Or(w.First.Outline.Package, "main")
	code := strings.NewReplacer("@PACKAGE@", name, "@FUNCTIONS@", table.String()).Replace(callsDriver)
	p.Files = append(p.Files, submission.File{Path: p.Entry, Data: []byte(code)})
	return p
}
