package calls

import (
	"strconv"
	"strings"

	"grader/internal/submission"
	"grader/internal/syntax"
)

func declareJava(f Function) string {
	spell := func(t Type) string { return t.spell("boolean,int,long,double,String,void", "", "[]") }
	return "static " + spell(f.Returns) + " " + camel(f.Name) + "(" + f.params(func(p Param) string { return spell(p.Type) + " " + camel(p.Name) }) + ")"
}

func defineJava(f *file) (found []definition) {
	var in scopes
	for i, t := range f.tokens {
		switch open := in.step(t); {
		case !open:
		case t.Is("class", "interface", "enum") && !f.tokens.Are(i-1, "."):
			in.expect(f.tokens.Get(i + 1).Text)
		case t.Kind == syntax.Word && t.Depth > 0 && f.tokens.DefinesFunction(i) && !f.tokens.Are(i-1, "@") && t.Text != in.names[t.Depth-1]:
			found = append(found, definition{f, i, in.list()})
		}
	}
	return found
}

func driveJava(w *work) submission.Harnessed {
	var table []string
	for _, f := range w.Functions {
		class := ""
		if found := w.find(f.Name); len(found) > 0 {
			class = syntax.Class{Package: syntax.Java(string(found[0].file.Data)).Package, Nesting: found[0].scope}.Binary()
		}
		table = append(table, "{"+strconv.Quote(class)+", "+strconv.Quote(w.missingReply())+", "+strconv.Quote(w.unfitReply(f))+"}")
	}
	code := driverText("GraderCalls.java", "/* functions */", strings.Join(table, ", "))
	return submission.Harnessed{Entry: "GraderCalls.java", Uses: paths(w.used()), Files: []submission.File{{Path: "GraderCalls.java", Data: []byte(code)}}}
}
