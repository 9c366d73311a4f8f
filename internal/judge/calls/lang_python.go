package calls

import (
	"strconv"
	"strings"

	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

func declarePython(f Function) string {
	spell := func(t Type) string { return t.spell("bool,int,int,float,str,None", "list[", "]") }
	return "def " + snake(f.Name) + "(" + f.params(func(p Param) string { return snake(p.Name) + ": " + spell(p.Type) }) + ") -> " + spell(f.Returns)
}

// CalledNames lists the names that Python code calls.
func CalledNames(code string) (names []string) {
	ts, _ := syntax.ByID("python").Tokenize(code)
	for i, t := range ts {
		if t.Kind == syntax.Word && ts.Are(i+1, "(") && !ts.Are(i-1, ".") {
			names = append(names, t.Text)
		}
	}
	return names
}

func atMargin(f *file, t syntax.Token) bool {
	return t.First && t.Depth == 0 && (t.Offset == 0 || f.Data[t.Offset-1] == '\n') && !t.Is(")", "]", "}")
}

func definePython(f *file) (found []definition) {
	for i, t := range f.tokens {
		if f.tokens.Get(i-1).Is("def", "class") || atMargin(f, t) && f.tokens.Are(i+1, "=", "lambda") {
			found = append(found, definition{file: f, at: i})
		}
	}
	return found
}

func drivePython(w *work) submission.Harnessed {
	p := submission.Harnessed{Entry: "grader_calls.py", Uses: paths(w.used()), Prepares: true}
	homes := []string{`"": ` + strconv.Quote(w.first.Path)}
	for _, name := range w.names() {
		if found := w.find(name); len(found) > 0 && found[0].file != w.first {
			homes = append(homes, strconv.Quote(Plain(name))+": "+strconv.Quote(found[0].file.Path))
		}
	}
	var asked []string
	for _, f := range w.Functions {
		asked = append(asked, f.Name)
	}
	code := driverText("calls.py",
		"from calls_code import BUILT_IN, ONLY_AST, Code", driverText("calls_code.py"),
		"from calls_wire import Channel, Reader", driverText("calls_wire.py"),
		`HOMES: "dict[str, str]" = {}`, "HOMES = {"+strings.Join(homes, ", ")+"}",
		`FILES: "list[str]" = []`, "FILES = ["+quoteAll(paths(w.files))+"]",
		`ASKED: "list[str]" = []`, "ASKED = ["+quoteAll(asked)+"]")
	p.Files = []submission.File{{Path: p.Entry, Data: []byte(code)}}
	return p
}

func quoteAll(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = strconv.Quote(word)
	}
	return strings.Join(quoted, ", ")
}
