package python

import (
	_ "embed"
	"strconv"
	"strings"

	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/judge/calls"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

//go:embed calls_driver/calls.py
var callsDriver string

//go:embed calls_driver/calls_code.py
var callsCode string

//go:embed calls_driver/calls_wire.py
var callsWire string

const callsFile = "grader_calls.py"

var calling = calls.Language{
	Define: definePython, Drive: drivePython, Declare: declarePython, SetsVariable: setsVariable,
	Accidents:     []string{"NameError", "ImportError", "RecursionError", "NotImplementedError"},
	Misuses:       []string{"TypeError", "AttributeError"},
	MisuseMessage: text.Pattern(`has no attribute|is not callable|(positional|keyword) argument`),
	Constants:     map[string]string{"true": "True", "false": "False", "null": "None"},
	Code:          &calls.Code{Name: "Python", CalledNames: calledNames},
}

func declarePython(f calls.Function) string {
	spell := func(t calls.Type) string { return t.Spell("bool,int,int,float,str,None", "list[", "]") }
	params := f.WriteParams(func(p calls.Param) string { return calls.Snake(p.Name) + ": " + spell(p.Type) })
	return "def " + calls.Snake(f.Name) + "(" + params + ") -> " + spell(f.Returns)
}

func calledNames(code string) (names []string) {
	ts, _ := grammar.Tokenize(code)
	for i, t := range ts {
		if t.Kind == syntax.Word && ts.Are(i+1, "(") && !ts.Are(i-1, ".") {
			names = append(names, t.Text)
		}
	}
	return names
}

// atMargin reports whether token i starts a statement at the top level.
func atMargin(f *calls.File, i int) bool {
	s := f.At(i)
	return s != nil && s.First == i && s.Parent == nil
}

func definePython(f *calls.File) (found []calls.Definition) {
	for i := range f.Tokens {
		if f.Tokens.Get(i-1).Is("def", "class") || f.Tokens.Are(i+1, "=", "lambda") && atMargin(f, i) {
			found = append(found, calls.Definition{File: f, At: i})
		}
	}
	return found
}

func setsVariable(f *calls.File, i int) bool {
	ts, first := f.Tokens, i // of a list of targets
	for ts.Are(first-1, ",") && first > 1 {
		first -= 2
	}
	isImported := ts[i].Depth == 0 && ts.Get(i-1).Is("as", "import")
	return isImported || atMargin(f, first) && ts.Get(i+1).Is("=", ":", ",")
}

func drivePython(w *calls.Work) submission.Harnessed {
	p := submission.Harnessed{Entry: callsFile, Uses: calls.Paths(w.Used()), Prepares: true}
	homes := []string{`"": ` + strconv.Quote(w.First.Path)}
	for _, name := range w.Wanted() {
		if found := w.Find(name); len(found) > 0 && found[0].File != w.First {
			homes = append(homes, strconv.Quote(calls.Plain(name))+": "+strconv.Quote(found[0].File.Path))
		}
	}
	asked := lists.Map(w.Functions, func(f calls.Function) string { return f.Name })
	code := strings.NewReplacer(
		"from calls_code import BUILT_IN, ONLY_AST, Code", callsCode,
		"from calls_wire import Channel, Reader", callsWire,
		`HOMES: "dict[str, str]" = {}`, "HOMES = {"+strings.Join(homes, ", ")+"}",
		`FILES: "list[str]" = []`, "FILES = ["+calls.QuoteAll(calls.Paths(w.Files))+"]",
		`ASKED: "list[str]" = []`, "ASKED = ["+calls.QuoteAll(asked)+"]").Replace(callsDriver)
	p.Files = []submission.File{{Path: p.Entry, Data: []byte(code)}}
	return p
}
