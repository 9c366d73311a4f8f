package java

import (
	_ "embed"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/judge/calls"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

//go:embed calls_driver/GraderCalls.java
var callsDriver string

var calling = calls.Language{
	Define: defineJava, Drive: driveJava, Declare: declareJava, MayDefine: calls.MayDefine,
	Accidents: []string{"StackOverflowError", "LinkageError", "UnsupportedOperationException"},
}

func declareJava(f calls.Function) string {
	spell := func(t calls.Type) string { return t.Spell("boolean,int,long,double,String,void", "", "[]") }
	return "static " + spell(f.Returns) + " " + calls.Camel(f.Name) + "(" + f.WriteParams(func(p calls.Param) string { return spell(p.Type) + " " + calls.Camel(p.Name) }) + ")"
}

func defineJava(f *calls.File) (found []calls.Definition) {
	var in calls.Scopes
	record, recordEnd := "", -1 // its body opens only after its components
	for i, t := range f.Tokens {
		switch open := in.Step(t); {
		case !open:
		case t.Is("class", "interface", "enum") && !f.Tokens.Are(i-1, "."):
			in.Expect(f.Tokens.Get(i + 1).Text)
		case t.Text == "record" && f.Tokens.Are(i+2, "("):
			record, recordEnd = f.Tokens[i+1].Text, f.Tokens[i+2].Close
		case i == recordEnd:
			in.Expect(record)
		case t.Kind != syntax.Word || !f.Tokens.DefinesFunction(i) || f.Tokens.Get(i-1).Is("@", "record"):
		case t.Depth == 0 || t.Text != in.List()[t.Depth-1]:
			found = append(found, calls.Definition{File: f, At: i, Scope: in.List()})
		}
	}
	return found
}

// bareClass is put around a file whose methods stand in no class.
func bareClass(f *calls.File) string {
	return "Grader_" + strings.Join(strings.FieldsFunc(fspath.Stem(f.Path), func(r rune) bool { return !calls.IsNameRune(r) }), "_")
}

func hasBareMethods(f *calls.File) bool {
	return slices.ContainsFunc(f.Definitions, func(d calls.Definition) bool { return len(d.Scope) == 0 })
}

func inBareClass(f *calls.File) []byte {
	ts, first := f.Tokens, 0
	for ts.Get(first).Is("package", "import") {
		for first < len(ts)-1 && !ts.Are(first, ";") {
			first++
		}
		first++
	}
	var edits calls.Insertions
	edits.Before(ts.Get(first), "class "+bareClass(f)+" { ")
	return append(edits.Applied(f.Data), "\n}\n"...)
}

// javaClass names the class that has a method, as the JVM does.
func javaClass(d calls.Definition) string {
	class := syntax.Class{Package: syntax.Java(string(d.File.Data)).Package, Nesting: d.Scope}
	if hasBareMethods(d.File) {
		class.Nesting = append([]string{bareClass(d.File)}, d.Scope...)
	}
	return class.Binary()
}

func driveJava(w *calls.Work) submission.Harnessed {
	p := submission.Harnessed{Entry: "GraderCalls.java", Uses: calls.Paths(w.Used())}
	var table []string
	for _, f := range w.Functions {
		row := []string{w.MissingReply(f), w.UnfitReply(f), w.UnservedReply(f)}
		for _, d := range w.Find(f.Name) {
			row = append(row, javaClass(d))
		}
		table = append(table, "{"+calls.QuoteAll(row)+"}")
	}
	for _, f := range w.Used() {
		if hasBareMethods(f) {
			p.Files = append(p.Files, submission.File{Path: f.Path, Data: inBareClass(f)})
		}
	}
	code := strings.ReplaceAll(callsDriver, "/* functions */", strings.Join(table, ", "))
	p.Files = append(p.Files, submission.File{Path: p.Entry, Data: []byte(code)})
	return p
}
