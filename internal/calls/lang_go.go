package calls

import (
	"cmp"
	"fmt"
	"path"
	"strconv"
	"strings"

	"grader/internal/submission"
	"grader/internal/syntax"
)

func spellGo(t Type) string { return t.spell("bool,int,int64,float64,string,", "[]", "") }

func declareGo(f Function) string {
	params := f.params(func(p Param) string { return camel(p.Name) + " " + spellGo(p.Type) })
	return strings.TrimSpace("func " + camel(f.Name) + "(" + params + ") " + spellGo(f.Returns))
}

func defineGo(f *file) (found []definition) {
	for i, t := range f.tokens {
		if t.Depth == 0 && t.Text == "func" && f.tokens.Get(i+1).Kind == syntax.Word && !f.tokens.Are(i+1, "init") && t.First {
			found = append(found, definition{file: f, at: i + 1})
		}
	}
	return found
}

func driveGo(w *work) submission.Harnessed {
	p := submission.Harnessed{Entry: w.beside("grader_calls.go")}
	var table strings.Builder
	for _, f := range w.Functions {
		found, value := w.find(f.Name), strconv.Quote(w.missingReply())
		switch {
		case len(found) == 0 || path.Dir(found[0].file.Path) != path.Dir(p.Entry):
		case found[0].file.tokens.Are(found[0].at+1, "["): // a generic function has a type only once it is called
			params := f.params(func(p Param) string { return "grader_" + p.Name + " " + spellGo(p.Type) })
			call := found[0].name() + "(" + f.params(func(p Param) string { return "grader_" + p.Name }) + ")"
			value = fmt.Sprintf("func(%s) interface{} { return %s }", params, call)
			if f.Returns.Base == "void" {
				value = fmt.Sprintf("func(%s) { %s }", params, call)
			}
		default:
			value = found[0].name()
		}
		fmt.Fprintf(&table, "{%s, %q},\n", value, w.unfitReply(f))
	}
	// Renaming a scratch main keeps what it imports in use.
	for i, f := range w.files {
		if o := syntax.Go(string(f.Data)); o.Entry && (f == w.first || len(f.definitions) > 1 && len(w.first.find(f.definitions[0].name())) == 0) {
			p.Files = append(p.Files, submission.File{Path: f.Path, Data: fmt.Appendf(nil, "%sscratch%d_%s", f.Data[:o.MainAt], i, f.Data[o.MainAt:])})
		}
	}
	code := driverText("calls.go.txt", "@PACKAGE@", cmp.Or(syntax.Go(string(w.first.Data)).Package, "main"), "@FUNCTIONS@", table.String())
	p.Files = append(p.Files, submission.File{Path: p.Entry, Data: []byte(code)})
	return p
}
