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
	params := f.WriteParams(func(p calls.Param) string { return spell(p.Type) + " " + calls.Camel(p.Name) })
	return "static " + spell(f.Returns) + " " + calls.Camel(f.Name) + "(" + params + ")"
}

func opensClass(_ *calls.File, s *syntax.Statement) (name string, ok bool) {
	return s.Class, s.Class != ""
}

func defineJava(f *calls.File) (found []calls.Definition) {
	ts := f.Tokens
	for i, scope := range f.Members(opensClass) {
		isConstructor := len(scope) > 0 && ts[i].Text == scope[len(scope)-1]
		isMethod := ts[i].Kind == syntax.Word && ts.DefinesFunction(i) && !ts.Get(i-1).Is("@", "record")
		if isMethod && !isConstructor {
			found = append(found, calls.Definition{File: f, At: i, Scope: scope})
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
		first = f.At(first).End
	}
	opening := syntax.Before(ts.Get(first), "class "+bareClass(f)+" { ")
	return append(syntax.Edited(f.Data, opening), "\n}\n"...)
}

// javaClass names the class that has a method, as the JVM does.
func javaClass(d calls.Definition) string {
	class := syntax.Class{Package: d.File.Outline.Package, Nesting: d.Scope}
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
