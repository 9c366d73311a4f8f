package calls

import (
	"slices"
	"strconv"
	"strings"

	"grader/internal/submission"
	"grader/internal/syntax"
)

var python = script{
	reading:  []string{"input", "raw_input", "stdin", "argv", "exit", "quit", "SystemExit"},
	printing: []string{"print", "assert", "unittest", "doctest"},
	locals:   pythonLocals,
}

// pythonLocals knows parameters, and variables that a line or a for makes. Any other word may be a global.
func pythonLocals(ts syntax.Tokens) func(i int) bool {
	locals, globals, params := names{}, names{}, 0
	return func(i int) bool {
		switch t, before := ts[i], ts.Get(i-1); {
		case t.Text == "def" && ts.Are(i+2, "("):
			locals, params = names{}, ts[i+2].Close
		case t.Text == "global":
			for j := i + 1; j < len(ts) && !ts[j].First; j++ {
				globals.add(ts[j].Text)
			}
		case i < params && before.Is("(", ",", "*"), before.Text == "for", t.First && t.Depth == 0 && ts.Get(i+1).Is("=", ","):
			locals.add(t.Text)
		}
		return locals[ts[i].Text] && !globals[ts[i].Text] && !ts.Are(i-1, ".")
	}
}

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

func pythonStatements(f *file) (all []statement) {
	ts := f.tokens
	for i, t := range ts {
		if len(all) == 0 || atMargin(f, t) && !t.Is("else", "elif", "except", "finally") {
			st := statement{first: i, kept: t.Is("import", "from", "@")}
			for j := i; ts.Get(j).Kind == syntax.Word && ts.Get(j+1).Is("=", ",", ":") && !t.Is("try"); j += 2 {
				st.assigns = append(st.assigns, ts[j].Text)
				if !ts.Are(j+1, ",") {
					break
				}
			}
			all = append(all, st)
		}
		st := &all[len(all)-1]
		st.last = i
		if t.Is("def", "class") && st.defines == "" && (i <= st.first+1 || !ts.Are(st.first, "if", "__name__")) {
			st.defines = ts.Get(i + 1).Text
		} else if t.Text == "lambda" && i == st.first+2 {
			st.defines = ts[st.first].Text
		} else if i > st.first && st.defines == "" && t.First && t.Depth == 0 && ts.Are(i+1, "=") { // inside an if or a try
			st.assigns = append(st.assigns, t.Text)
		}
	}
	return all
}

func drivePython(w *work) submission.Harnessed {
	p := submission.Harnessed{Entry: "grader_calls.py", Uses: paths(w.used()), Prepares: true}
	homes := []string{`"": ` + strconv.Quote(w.first.Path)}
	for _, name := range w.names() {
		if found := w.find(name); len(found) > 0 && found[0].file != w.first {
			homes = append(homes, strconv.Quote(Plain(name))+": "+strconv.Quote(found[0].file.Path))
		}
	}
	for _, f := range w.files {
		if code := python.withoutScratch(f, pythonStatements(f), w.names()); !slices.Equal(code, f.Data) {
			p.Files = append(p.Files, submission.File{Path: f.Path, Data: code})
		}
	}
	code := driverText("calls.py", `HOMES: "dict[str, str]" = {}`, `HOMES: "dict[str, str]" = {`+strings.Join(homes, ", ")+"}")
	p.Files = append(p.Files, submission.File{Path: p.Entry, Data: []byte(code)})
	return p
}
