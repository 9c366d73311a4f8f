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
		code = strings.Repeat("\n", max(line-e.lines-1, 0)) + strings.Repeat("    ", depth) + code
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
		end := at + 1
		for end < len(code) && !startsLine(code[end]) && !code[end].Is(";") {
			end++
		}
		doc := stringIn(src, code[min(at, len(code)):min(end, len(code))])
		if !strings.Contains(doc, ">>>") || slices.Contains(without, id) {
			return
		}
		for depth, d := range open {
			if !d.isWritten {
				out.write(d.line, depth, d.keyword+" "+d.name+map[string]string{"def": "():", "class": ":"}[d.keyword])
				d.isWritten = true
			}
		}
		out.write(code[at].Line, len(open), doc)
	}
	keep("module", 0)
	for i, t := range code {
		if !startsLine(t) {
			continue
		}
		column := t.Offset - strings.LastIndexByte(src[:t.Offset], '\n') - 1
		open = slices.DeleteFunc(open, func(d *definition) bool { return d.column >= column })
		if t.Is("async") {
			i++
		}
		switch isLocal := slices.ContainsFunc(open, func(d *definition) bool { return d.keyword == "def" }); {
		case column == 0 && code.Are(i, "__test__", "=", "{") && code[i+2].Close < len(code):
			out.write(t.Line, 0, furtherExamples(src, code, i+2, without))
		case code.Get(i).Is("def", "class") && code.Get(i+1).Kind == syntax.Word && !isLocal:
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

func startsLine(t syntax.Token) bool { return t.First && t.Depth == 0 && !t.Is(")", "]", "}") }

// stringIn returns the source of some tokens, if they make nothing but a string.
func stringIn(src string, code syntax.Tokens) string {
	isOther := func(t syntax.Token) bool { return t.Kind != syntax.Literal && !t.Is("r", "R", "u", "U", "(", ")") }
	if len(code) == 0 || slices.ContainsFunc(code, isOther) {
		return ""
	}
	last := code[len(code)-1]
	return src[code[0].Offset : last.Offset+len(last.Text)]
}

// furtherExamples keeps the strings of the dictionary __test__.
func furtherExamples(src string, code syntax.Tokens, open int, without []string) string {
	var kept []string
	for _, item := range unittest.Items(code, open) {
		key, value := code[item.From], stringIn(src, code[min(item.From+2, item.To):item.To])
		if key.Kind == syntax.Literal && value != "" && !slices.Contains(without, "__test__."+key.Unquoted()) {
			kept = append(kept, key.Text+": "+value)
		}
	}
	return "__test__ = {" + strings.Join(kept, ", ") + "}"
}
