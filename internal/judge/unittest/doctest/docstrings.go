package doctest

import (
	"slices"
	"strings"

	"grader/internal/judge/unittest"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// definition is a function or a class that is open at some place of a module.
type definition struct {
	keyword, name string
	line, column  int
	isWritten     bool
}

// excerpt is a module that is being written. Lines keep their numbers.
type excerpt struct {
	strings.Builder
	lines int
}

func (e *excerpt) write(line, depth int, code string) {
	if line > e.lines+1 || e.Len() == 0 {
		code = strings.Repeat("\n", line-e.lines-1) + strings.Repeat("    ", depth) + code
	}
	e.WriteString(code)
	e.lines += strings.Count(code, "\n")
}

// docstringsOf leaves of a module only the docstrings with examples, since its code may be the solution. A text file stays whole.
func docstringsOf(f submission.File, without []string) submission.File {
	if !isModule(f) {
		return f
	}
	src := string(f.Data)
	code := unittest.Tokenize("python", src)
	var out excerpt
	var open []*definition
	keep := func(id string, at int) {
		doc := code.Get(at)
		if doc.Kind != syntax.Literal || !strings.Contains(doc.Text, ">>>") || slices.Contains(without, id) {
			return
		}
		for depth, d := range open {
			if !d.isWritten {
				out.write(d.line, depth, d.keyword+" "+d.name+map[string]string{"def": "():", "class": ":"}[d.keyword])
				d.isWritten = true
			}
		}
		out.write(doc.Line, len(open), doc.Text)
	}
	keep("module", 0)
	for i, t := range code {
		if !t.First || t.Depth > 0 || t.Is(")", "]", "}") {
			continue
		}
		column := t.Offset - strings.LastIndexByte(src[:t.Offset], '\n') - 1
		open = slices.DeleteFunc(open, func(d *definition) bool { return d.column >= column })
		if t.Is("async") {
			i++
		}
		switch isLocal := slices.ContainsFunc(open, func(d *definition) bool { return d.keyword == "def" }); {
		case column == 0 && code.Are(i, "__test__", "=", "{") && code[i+2].Close < len(code):
			out.write(t.Line, 0, furtherExamples(code, i+2, without))
		case code.Get(i).Is("def", "class") && !isLocal:
			open = append(open, &definition{keyword: code[i].Text, name: code.Get(i + 1).Text, line: t.Line, column: column})
			var names []string
			for _, d := range open {
				names = append(names, d.name)
			}
			colon := slices.IndexFunc(code[i:], func(t syntax.Token) bool { return t.Is(":") && t.Depth == 0 })
			keep(strings.Join(names, "."), i+colon+1)
		}
	}
	return submission.File{Path: f.Path, Data: []byte(out.String() + "\n")}
}

// furtherExamples keeps the strings of the dictionary __test__.
func furtherExamples(code syntax.Tokens, open int, without []string) string {
	var kept []string
	for _, item := range unittest.Items(code, open) {
		key, value := code[item.From], code[item.To-1]
		isText := item.To-item.From == 3 && key.Kind == syntax.Literal && value.Kind == syntax.Literal
		if isText && !slices.Contains(without, "__test__."+key.Unquoted()) {
			kept = append(kept, key.Text+": "+value.Text)
		}
	}
	return "__test__ = {" + strings.Join(kept, ", ") + "}"
}
