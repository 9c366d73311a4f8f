package javascript

import (
	"bytes"
	_ "embed"
	"fmt"
	"path"
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/judge/calls"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

//go:embed calls_driver/calls.cjs
var callsDriver string

var calling = calls.Language{
	Define: defineJavaScript, Drive: driveJavaScript, Declare: declareJavaScript, SetsVariable: setsVariable,
	Accidents:     []string{"ReferenceError"},
	Misuses:       []string{"TypeError", "RangeError"},
	MisuseMessage: text.Pattern(`is not (a function|a constructor)|Maximum call stack`),
}

func declareJavaScript(f calls.Function) string {
	written := "function " + calls.Camel(f.Name) + "(" + f.WriteParams(func(p calls.Param) string { return calls.Camel(p.Name) }) + ")"
	if slices.ContainsFunc(f.Params, func(p calls.Param) bool { return p.Type.Base == "long" }) {
		written += " // a number beyond 2^53 arrives as a BigInt"
	}
	return written
}

func defineJavaScript(f *calls.File) (found []calls.Definition) {
	ts := f.Tokens
	for i, t := range ts {
		assigned := ts.Get(i+1).Is("=", ":") && t.Depth <= 1 && isJavaScriptFunction(ts, i+2)
		method := t.Depth <= 1 && ts.Are(i+1, "(") && ts.Are(ts[i+1].Close+1, "{")
		if f.IsName(t) && (assigned || method) {
			found = append(found, calls.Definition{File: f, At: i})
		}
	}
	return found
}

func setsVariable(f *calls.File, i int) bool {
	ts := f.Tokens
	isInPattern := ts.Get(i-1).Is("{", ",", "as") && ts.Get(i+1).Is(":", ",", "}")
	return ts[i].Depth == 0 && ts.Are(i+1, "=") || ts[i].Depth == 1 && isInPattern
}

func isJavaScriptFunction(ts syntax.Tokens, i int) bool {
	return ts.Get(i).Is("function", "async", "class") || ts.Are(i+1, "=>") || ts.Are(i, "(") && ts.Are(ts[i].Close+1, "=>")
}

// guarded returns a file in which each top-level statement reports to the driver, which goes on when one fails. No line moves.
// The first thing that the file does is to hand the driver all that it has, exported or not.
func guarded(f *calls.File, isModule, isUsed bool) []byte {
	ts := f.Tokens
	isBalanced := !slices.ContainsFunc(ts, func(t syntax.Token) bool { return t.Close >= len(ts) })
	begin := 0
	for bytes.HasPrefix(f.Data, []byte("#!")) && ts.Get(begin).Line == 1 {
		begin++
	}
	var edits []syntax.Edit
	var names []string
	start := len(f.Data)
	var last int
	for first := begin; first < len(ts); first = last + 1 {
		last = min(statementEnd(ts, first), len(ts)-1)
		isDirective := ts[first].Kind == syntax.Literal && (last == first || last == first+1) // such as "use strict"
		if isDirective || ts[first].Text == ";" {
			continue
		}
		start = min(start, ts[first].Offset)
		if !isBalanced { // its statements cannot be told apart
			break
		}
		head := first
		for ts.Get(head).Is("export", "default", "async") {
			head++
		}
		switch t := ts.Get(head); {
		case t.Is("function", "class"):
			names = append(names, ts.Get(head+1).Text)
		case t.Is("const", "let", "var"):
			for _, d := range declarators(ts, head+1, last) {
				names = append(names, d.names(ts)...)
				guardValue(&edits, f, d, isModule)
			}
		case ts[first].Text != "export" && (t.Text != "import" || ts.Get(head+1).Is("(", ".")):
			edits = append(edits, syntax.Before(ts[first], fmt.Sprintf(";try{if(graderStep(%q)){", stepAt(f, first))))
			edits = append(edits, syntax.After(ts[last], "}}catch(graderError){graderFailed(graderError)}"))
		}
	}
	if isUsed {
		edits = slices.Insert(edits, 0, syntax.Edit{Start: start, End: start, With: handOver(f, names)})
	}
	return syntax.Edited(f.Data, edits...)
}

func stepAt(f *calls.File, i int) string {
	return fmt.Sprintf("%s:%d:%d", f.Path, f.Tokens[i].Line, f.Tokens[i].Offset)
}

// guardValue guards only what a variable is given, since a block would hide the variable.
func guardValue(edits *[]syntax.Edit, f *calls.File, d declarator, isModule bool) {
	ts := f.Tokens
	if d.value > d.last || isJavaScriptFunction(ts, d.value) {
		return
	}
	isPattern := ts[d.first].Is("[", "{")
	call := fmt.Sprintf(" graderValue(%q,%t,()=>(", stepAt(f, d.first), isPattern)
	if isModule && calls.Has(ts[d.value:d.last+1], "await") {
		call = fmt.Sprintf(" await graderAwaited(%q,%t,async()=>(", stepAt(f, d.first), isPattern)
	}
	*edits = append(*edits, syntax.Before(ts[d.value], call))
	*edits = append(*edits, syntax.After(ts[d.last], "))"))
}

func handOver(f *calls.File, names []string) string {
	for _, d := range f.Definitions {
		if f.Tokens[d.At].Depth == 0 && !f.Tokens.Are(d.At-1, ".") {
			names = append(names, d.Name())
		}
	}
	code := ";graderNames.push({"
	for _, name := range names {
		if strings.IndexFunc(name, calls.IsNameRune) == 0 && !grammar.Keywords()[name] {
			code += fmt.Sprintf("%[1]s: () => %[1]s, ", name)
		}
	}
	return code + "exports: () => module.exports});"
}

func isJavaScriptModule(f *calls.File) bool {
	return path.Ext(f.Path) == ".mjs" || f.Outline.Module
}

func driveJavaScript(w *calls.Work) submission.Harnessed {
	const driver = "grader_calls.cjs"
	p := submission.Harnessed{Entry: w.Beside("grader_start.cjs"), Uses: calls.Paths(w.Used()), Unedited: map[string]string{}}
	var imports []string
	for _, f := range w.Files {
		isModule, isUsed := isJavaScriptModule(f), slices.Contains(p.Uses, f.Path)
		if isUsed {
			up := strings.Repeat("../", strings.Count(p.Entry, "/"))
			imports = append(imports, fmt.Sprintf("[%q, %t]", "./"+up+f.Path, isModule))
		}
		code := guarded(f, isModule, isUsed)
		p.Files = append(p.Files, submission.File{Path: f.Path, Data: code})
		edited := strings.Split(string(code), "\n")
		for i, own := range strings.Split(string(f.Data), "\n") {
			if edited[i] != own {
				p.Unedited[strings.TrimSuffix(edited[i], "\r")] = own
			}
		}
	}
	start := fmt.Sprintf("require(%q)([%s]);\n", "./"+driver, strings.Join(imports, ", "))
	p.Files = append(p.Files,
		submission.File{Path: w.Beside(driver), Data: []byte(callsDriver)},
		submission.File{Path: p.Entry, Data: []byte(start)})
	return p
}
