package calls

import (
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

func declareJava(f Function) string {
	spell := func(t Type) string { return t.spell("boolean,int,long,double,String,void", "", "[]") }
	return "static " + spell(f.Returns) + " " + camel(f.Name) + "(" + f.params(func(p Param) string { return spell(p.Type) + " " + camel(p.Name) }) + ")"
}

func defineJava(f *file) (found []definition) {
	var in scopes
	record, recordEnd := "", -1 // its body opens only after its components
	for i, t := range f.tokens {
		switch open := in.step(t); {
		case !open:
		case t.Is("class", "interface", "enum") && !f.tokens.Are(i-1, "."):
			in.expect(f.tokens.Get(i + 1).Text)
		case t.Text == "record" && f.tokens.Are(i+2, "("):
			record, recordEnd = f.tokens[i+1].Text, f.tokens[i+2].Close
		case i == recordEnd:
			in.expect(record)
		case t.Kind != syntax.Word || !f.tokens.DefinesFunction(i) || f.tokens.Get(i-1).Is("@", "record"):
		case t.Depth == 0 || t.Text != in.names[t.Depth-1]:
			found = append(found, definition{f, i, in.list()})
		}
	}
	return found
}

// bareClass is put around a file whose methods stand in no class.
func bareClass(f *file) string {
	return "Grader_" + strings.Join(strings.FieldsFunc(fspath.Stem(f.Path), func(r rune) bool { return !isNameRune(r) }), "_")
}

func hasBareMethods(f *file) bool {
	return slices.ContainsFunc(f.definitions, func(d definition) bool { return len(d.scope) == 0 })
}

func inBareClass(f *file) []byte {
	ts, first := f.tokens, 0
	for ts.Get(first).Is("package", "import") {
		for first < len(ts)-1 && !ts.Are(first, ";") {
			first++
		}
		first++
	}
	var edits insertions
	edits.before(ts.Get(first), "class "+bareClass(f)+" { ")
	return append(edits.applied(f.Data), "\n}\n"...)
}

// javaClass names the class that has a method, as the JVM does.
func javaClass(d definition) string {
	class := syntax.Class{Package: syntax.Java(string(d.file.Data)).Package, Nesting: d.scope}
	if hasBareMethods(d.file) {
		class.Nesting = append([]string{bareClass(d.file)}, d.scope...)
	}
	return class.Binary()
}

func driveJava(w *work) submission.Harnessed {
	p := submission.Harnessed{Entry: "GraderCalls.java", Uses: paths(w.used())}
	var table []string
	for _, f := range w.Functions {
		row := []string{w.missingReply(f), w.unfitReply(f), w.unservedReply(f)}
		for _, d := range w.find(f.Name) {
			row = append(row, javaClass(d))
		}
		table = append(table, "{"+quoteAll(row)+"}")
	}
	for _, f := range w.used() {
		if hasBareMethods(f) {
			p.Files = append(p.Files, submission.File{Path: f.Path, Data: inBareClass(f)})
		}
	}
	code := driverText("GraderCalls.java", "/* functions */", strings.Join(table, ", "))
	p.Files = append(p.Files, submission.File{Path: p.Entry, Data: []byte(code)})
	return p
}
